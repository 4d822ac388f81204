# Thesis Tables 3.2, 4.2, 5.1, 6.3 and 6.6; Figure 4.9.
title: LETTER RECOGNITION
paper: thesis
role: tables
datasets: [letter]
repeats: 10
setups: [{name: faithful, repeats: 1}, strengthened]
methods:
  - 1nn
  - cbp
  - multisieving
  - op
  - op-pd
  - rphs-gand
  - rphs-gad
  - rphs-mcgnd
  - rphs-mcgd
  - rphs-separation
  - rsl-cc
  - {name: p-rphs-2, label: P-RPHS-2, use: p-rphs, params: {processors: 2}}
  - {name: p-rphs-3, label: P-RPHS-3, use: p-rphs, params: {processors: 3}}
  - {name: p-rphs-4, label: P-RPHS-4, use: p-rphs, params: {processors: 4}}
  - {name: p-rphs-5, label: P-RPHS-5, use: p-rphs, params: {processors: 5}}
