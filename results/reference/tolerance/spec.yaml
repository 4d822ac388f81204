title: Learning tolerance
datasets:
- name: segmentation
- name: vowel
- name: spam
methods:
- name: rphs-mcgd
  use: rphs-mcgd
  params:
    centre: true
    activation: tanh
    optimizer: rprop
    learning_rate: 0.01
    batch_size: null
    min_batches: 1
    flat_spot: 0.1
    initial_range: null
    generalization_loss: 1.5
    stagnation_epochs: 25
    min_gain: 0.0001
    max_epochs: 500
    max_hidden_units: 100
    unit_patience: 5
    direct_connections: true
    new_units: uniform
    guard: true
    base: null
    neighbours: 1
    distributor: null
    all_outputs: false
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    gene_range: 1.0
    learnt: lead
    fitness: count
    search: mcg
    separation: 0.0
    separability: bound
    generations: 20
    search_patience: 5
    sample: 1000
    decompose_validation: true
    stepwise: false
    recursions: null
    patterns_per_weight: 0.0
  grid:
    tolerance:
    - 0.05
    - 0.1
    - 0.2
setups:
- strengthened
params: {}
choices: {}
repeats: 10
folds: 4
seed: 0
paper: thesis
role: tables
