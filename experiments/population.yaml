# Thesis Figure 4.8.
title: Population size
datasets: [segmentation, vowel, spam]
repeats: 10
setups: [{name: faithful, repeats: 3}, strengthened]
methods:
  - {name: rphs-mcgd-5, use: rphs-mcgd, params: {population: 5}}
  - {name: rphs-mcgd-10, use: rphs-mcgd, params: {population: 10}}
  - {name: rphs-mcgd-15, use: rphs-mcgd, params: {population: 15}}
  - {name: rphs-mcgd-20, use: rphs-mcgd, params: {population: 20}}
  - {name: rphs-mcgd-25, use: rphs-mcgd, params: {population: 25}}
  - {name: rphs-mcgd-30, use: rphs-mcgd, params: {population: 30}}
