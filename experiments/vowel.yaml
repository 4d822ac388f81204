# Thesis Tables 3.2, 4.2, 5.1, 6.2 and 7.3; Figures 4.9 and 5.2.
title: VOWEL
paper: thesis
role: tables
datasets: [vowel]
repeats: 10
setups: [{name: faithful, repeats: 3}, strengthened]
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
  - rphs-stepwise
  - single-clustering
  - rsl-cc
  - {name: p-rphs-2, label: P-RPHS-2, use: p-rphs, params: {processors: 2}}
  - {name: p-rphs-3, label: P-RPHS-3, use: p-rphs, params: {processors: 3}}
  - {name: p-rphs-4, label: P-RPHS-4, use: p-rphs, params: {processors: 4}}
  - {name: p-rphs-5, label: P-RPHS-5, use: p-rphs, params: {processors: 5}}
  - name: op-rphs-22223
    label: "OP-RPHS [2 2 2 2 3]"
    use: op-rphs
    params: {partition: [2, 2, 2, 2, 3]}
  - name: op-rphs-11111222
    label: "OP-RPHS [1 1 1 1 1 2 2 2]"
    use: op-rphs
    params: {partition: [1, 1, 1, 1, 1, 2, 2, 2]}
  - op-rphs
