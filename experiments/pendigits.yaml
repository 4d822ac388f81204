# Thesis Tables 3.2, 6.5 and 7.1.
title: PENDIGITS
paper: thesis
role: tables
datasets: [pendigits]
repeats: 10
setups: [{name: faithful, repeats: 1}, strengthened]
methods:
  - 1nn
  - cbp
  - op
  - rphs-mcgd
  - rphs-stepwise
  - {name: p-rphs-2, label: P-RPHS-2, use: p-rphs, params: {processors: 2}}
  - {name: p-rphs-3, label: P-RPHS-3, use: p-rphs, params: {processors: 3}}
  - {name: p-rphs-4, label: P-RPHS-4, use: p-rphs, params: {processors: 4}}
  - {name: p-rphs-5, label: P-RPHS-5, use: p-rphs, params: {processors: 5}}
  - name: op-rphs-22222
    label: "OP-RPHS [2 2 2 2 2]"
    use: op-rphs
    params: {partition: [2, 2, 2, 2, 2]}
  - name: op-rphs-1111222
    label: "OP-RPHS [1 1 1 1 2 2 2]"
    use: op-rphs
    params: {partition: [1, 1, 1, 1, 2, 2, 2]}
  - op-rphs
