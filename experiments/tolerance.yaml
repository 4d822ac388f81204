# Thesis footnote 4: the learning tolerance ξ does not matter.
title: Learning tolerance
datasets: [segmentation, vowel, spam]
repeats: 10
setups: [{name: faithful, repeats: 3}, strengthened]
methods:
  - {name: rphs-mcgd-xi-0.05, use: rphs-mcgd, params: {tolerance: 0.05}}
  - rphs-mcgd
  - {name: rphs-mcgd-xi-0.2, use: rphs-mcgd, params: {tolerance: 0.2}}
