# Thesis Figure 4.8.
title: Population size
paper: thesis
role: tables
datasets: [segmentation, vowel, spam]
repeats: 10
setups: [{name: faithful, repeats: 3}, strengthened]
methods:
  - {use: rphs-mcgd, grid: {population: [5, 10, 15, 20, 25, 30]}}
