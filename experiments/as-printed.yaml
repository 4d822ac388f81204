# How much of the gap to the printed figures comes from scaled inputs and Rprop?
title: Unscaled inputs and plain descent
datasets: [vowel, segmentation, spam]
repeats: 10
scaling: none
methods:
  - 1nn
  - {use: cbp, params: {optimizer: gd, learning_rate: 0.01, centre: false}}
  - {use: rphs-mcgd, params: {optimizer: gd, learning_rate: 0.01, centre: false}}
