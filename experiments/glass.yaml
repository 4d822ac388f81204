# Thesis Table 4.3: too few patterns for recursion to pay.
title: GLASS
paper: thesis
role: tables
datasets: [glass]
repeats: 10
setups: [{name: faithful, repeats: 3}, strengthened]
methods:
  - 1nn
  - cbp
  - op
  - rphs-mcgd
  - rphs-stepwise
  - {name: rphs-2-recursions, label: "RPHS, 2 recursions", use: rphs-mcgd, params: {recursions: 2}}
  - {name: rphs-3-recursions, label: "RPHS, 3 recursions", use: rphs-mcgd, params: {recursions: 3}}
