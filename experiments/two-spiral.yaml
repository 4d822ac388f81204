# Thesis Tables 4.2 and 5.1; Figures 1.2, 4.10 and 5.3. Section 3.3.1.2 describes both data sets.
title: TWO-SPIRAL
paper: thesis
role: tables
datasets: [two-spiral, two-spiral-split]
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
  - tss
  - single-clustering
  - rsl-cc
