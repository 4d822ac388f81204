# How much does RPHS's gain over CBP, and over its own router, depend on each of our choices?
title: Sensitivity of the classifiers
datasets: [vowel, segmentation, spam]
repeats: 10
setups: [{name: faithful, repeats: 3}, strengthened]
methods: [1nn, cbp, rphs-mcgd]
choices:
  descent:
    plain: {optimizer: gd, batch_size: 128}
    Rprop: {optimizer: rprop, flat_spot: 0}
    Rprop with flat spot: {optimizer: rprop, flat_spot: 0.1}
  inputs:
    raw: {scaling: none, centre: false}
    standardised: {scaling: standard}
  learnt:
    literal: {learnt: norm}
    mean square: {learnt: mean-square}
    lead: {learnt: lead}
    literal with squared error: {learnt: norm, fitness: squared-error}
  fitness:
    squared error: {fitness: squared-error}
    count: {fitness: count}
  stop:
    too few: {guard: false}
    equation 4.8: {guard: false, patterns_per_weight: 10}
    Figure 4.6: {stepwise: true}
    guard: {guard: true}
  repeated rows:
    split at random: {copies: random}
    kept together: {copies: together}
