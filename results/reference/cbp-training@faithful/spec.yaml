title: From the thesis's training to modern training
datasets:
- name: vowel
- name: segmentation
- name: spam
- name: glass
methods:
- name: cbp
  use: cbp
  params:
    centre: false
    activation: logistic
    optimizer: gd
    learning_rate: 0.01
    batch_size: 128
    min_batches: 1
    flat_spot: 0
    initial_range: 0.05
    generalization_loss: 1.5
    stagnation_epochs: 25
    min_gain: 1.0e-05
    max_epochs: 2000
    max_hidden_units: 100
    unit_patience: 5
    direct_connections: false
    new_units: uniform
setups:
- faithful
params: {}
choices:
  inputs:
    standardised:
      scaling: standard
      centre: true
  descent:
    Rprop:
      optimizer: rprop
      flat_spot: 0.1
      batch_size: null
  hidden units:
    tanh:
      activation: tanh
  direct connections:
    with:
      direct_connections: true
  initial weights:
    scaled:
      initial_range: null
  stopping:
    earlier:
      min_gain: 0.0001
      max_epochs: 500
repeats: 2
folds: 4
seed: 0
paper: thesis
role: sensitivity
