title: Sensitivity of the classifiers
datasets:
- name: vowel
- name: segmentation
- name: spam
methods:
- name: 1nn
  use: 1nn
  params:
    centre: false
- name: cbp
  use: cbp
  params:
    centre: false
    activation: logistic
    optimizer: gd
    learning_rate: 0.01
    batch_size: 128
    flat_spot: 0
    initial_range: 0.05
    generalization_loss: 1.5
    stagnation_epochs: 25
    min_gain: 1e-05
    max_epochs: 2000
    max_hidden_units: 100
    unit_patience: 5
    direct_connections: false
- name: rphs-mcgd
  use: rphs-mcgd
  params:
    centre: false
    activation: logistic
    optimizer: gd
    learning_rate: 0.01
    batch_size: 128
    flat_spot: 0
    initial_range: 0.05
    generalization_loss: 1.5
    stagnation_epochs: 25
    min_gain: 1e-05
    max_epochs: 2000
    max_hidden_units: 100
    unit_patience: 5
    direct_connections: false
    guard: false
    base: null
    all_outputs: true
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    gene_range: 5
    tolerance: 0.1
    learnt: mean-square
    fitness: count
    search: mcg
    decompose_validation: true
    separation: 0.0
    separability: bound
    stepwise: false
    recursions: null
    patterns_per_weight: 0.0
    generations: 20
    search_patience: 5
    sample: null
    neighbours: 1
setups:
- faithful
params: {}
choices:
  descent:
    plain:
      optimizer: gd
      batch_size: 128
    Rprop:
      optimizer: rprop
      flat_spot: 0
    Rprop with flat spot:
      optimizer: rprop
      flat_spot: 0.1
  inputs:
    raw:
      scaling: none
      centre: false
    standardised:
      scaling: standard
  learnt:
    literal:
      learnt: norm
    mean square:
      learnt: mean-square
    lead:
      learnt: lead
    literal with squared error:
      learnt: norm
      fitness: squared-error
  fitness:
    squared error:
      fitness: squared-error
    count:
      fitness: count
  stop:
    too few:
      guard: false
    equation 4.8:
      guard: false
      patterns_per_weight: 10
    Figure 4.6:
      stepwise: true
    guard:
      guard: true
  repeated rows:
    split at random:
      copies: random
    kept together:
      copies: together
repeats: 3
folds: 4
seed: 0
