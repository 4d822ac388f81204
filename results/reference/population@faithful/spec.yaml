title: Population size
datasets:
- name: segmentation
- name: vowel
- name: spam
methods:
- name: rphs-mcgd
  use: rphs-mcgd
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
    guard: false
    base: null
    neighbours: 1
    distributor: null
    all_outputs: true
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    gene_range: 1
    tolerance: 0.1
    learnt: lead
    fitness: count
    search: mcg
    separation: 0.0
    separability: bound
    generations: 20
    search_patience: 5
    sample: null
    decompose_validation: true
    stepwise: false
    recursions: null
    patterns_per_weight: 0.0
  grid:
    population:
    - 5
    - 10
    - 15
    - 20
    - 25
    - 30
setups:
- faithful
params: {}
choices: {}
repeats: 10
folds: 4
seed: 0
paper: thesis
role: tables
