# Thesis Tables 3.2, 4.2 and 6.4; Figure 4.9. With two classes, Output Parallelism is CBP.
title: SPAM
paper: thesis
role: tables
datasets: [spam]
repeats: 10
setups: [{name: faithful, repeats: 3}, strengthened]
methods:
  - 1nn
  - cbp
  - multisieving
  - rphs-gand
  - rphs-gad
  - rphs-mcgnd
  - rphs-mcgd
  - rphs-separation
  - rphs-stepwise
  - {name: p-rphs-2, label: P-RPHS-2, use: p-rphs, params: {processors: 2}}
  - {name: p-rphs-3, label: P-RPHS-3, use: p-rphs, params: {processors: 3}}
  - {name: p-rphs-4, label: P-RPHS-4, use: p-rphs, params: {processors: 4}}
  - {name: p-rphs-5, label: P-RPHS-5, use: p-rphs, params: {processors: 5}}
