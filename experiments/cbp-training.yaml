# Why are the printed errors so high? CBP in the faithful setup, with one setting at a time
# changed to its value in the strengthened setup.
title: From the thesis's training to modern training
paper: thesis
role: sensitivity
setups: [faithful]
datasets: [vowel, segmentation, spam, glass]
repeats: 2
methods: [cbp]
choices:
  inputs:
    standardised: {scaling: standard, centre: true}
  descent:
    Rprop: {optimizer: rprop, flat_spot: 0.1, batch_size: null}
  hidden units:
    tanh: {activation: tanh}
  direct connections:
    with: {direct_connections: true}
  initial weights:
    scaled: {initial_range: null}
  stopping:
    earlier: {min_gain: 0.0001, max_epochs: 500}
