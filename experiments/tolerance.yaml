# Thesis footnote 4: the learning tolerance ξ does not matter.
title: Learning tolerance
paper: thesis
role: tables
datasets: [segmentation, vowel, spam]
repeats: 10
setups: [{name: faithful, repeats: 3}, strengthened]
methods:
  - {use: rphs-mcgd, grid: {tolerance: [0.05, 0.1, 0.2]}}
