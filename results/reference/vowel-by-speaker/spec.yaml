title: VOWEL on unheard speakers
datasets:
- group: _speaker
  name: vowel
methods:
- name: 1nn
  use: 1nn
  params:
    centre: true
- name: cbp
  use: cbp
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
- name: op
  use: op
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
    partition: null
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
    tolerance: 0.1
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
- name: rsl-cc
  use: rsl-cc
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
    clusters_per_class: 4
    generations: 4
    trial_units: 10
    trial_epochs: 25
    sample: 400
- name: p-rphs
  use: p-rphs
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
    tolerance: 0.1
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
    processors: 3
    ties: first
- name: rphs-plus
  use: rphs-plus
  params:
    refit: false
    class_weight: null
    base: null
    recursion: true
    max_kept: 6000
    sample_size: 1000
    metric_rounds: 4
    rule_rounds: 1000
    min_interaction: 0.07
    units: 192
    dimensions: 32
    candidates: 1024
    epochs: 25
    min_steps: 150
    max_steps: 4000
    adam_rate: 0.02
    noise: 0.15
    sparsity: 5.0
setups:
- strengthened
params: {}
choices: {}
repeats: 10
folds: 4
seed: 0
refit: false
role: beyond
