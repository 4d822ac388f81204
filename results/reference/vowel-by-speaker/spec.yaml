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
    flat_spot: 0.1
    initial_range: null
    generalization_loss: 1.5
    stagnation_epochs: 25
    min_gain: 0.0001
    max_epochs: 500
    max_hidden_units: 100
    unit_patience: 5
    direct_connections: true
- name: op
  use: op
  params:
    centre: true
    activation: tanh
    optimizer: rprop
    learning_rate: 0.01
    batch_size: null
    flat_spot: 0.1
    initial_range: null
    generalization_loss: 1.5
    stagnation_epochs: 25
    min_gain: 0.0001
    max_epochs: 500
    max_hidden_units: 100
    unit_patience: 5
    direct_connections: true
    partition: null
- name: rphs-mcgd
  use: rphs-mcgd
  params:
    centre: true
    activation: tanh
    optimizer: rprop
    learning_rate: 0.01
    batch_size: null
    flat_spot: 0.1
    initial_range: null
    generalization_loss: 1.5
    stagnation_epochs: 25
    min_gain: 0.0001
    max_epochs: 500
    max_hidden_units: 100
    unit_patience: 5
    direct_connections: true
    guard: true
    base: null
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
    decompose_validation: true
    separation: 0.0
    separability: bound
    stepwise: false
    recursions: null
    patterns_per_weight: 0.0
    generations: 20
    search_patience: 5
    sample: 1000
    neighbours: 1
- name: rsl-cc
  use: rsl-cc
  params:
    centre: true
    activation: tanh
    optimizer: rprop
    learning_rate: 0.01
    batch_size: null
    flat_spot: 0.1
    initial_range: null
    generalization_loss: 1.5
    stagnation_epochs: 25
    min_gain: 0.0001
    max_epochs: 500
    max_hidden_units: 100
    unit_patience: 5
    direct_connections: true
    guard: true
    base: null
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
    flat_spot: 0.1
    initial_range: null
    generalization_loss: 1.5
    stagnation_epochs: 25
    min_gain: 0.0001
    max_epochs: 500
    max_hidden_units: 100
    unit_patience: 5
    direct_connections: true
    guard: true
    base: null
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
    decompose_validation: true
    separation: 0.0
    separability: bound
    stepwise: false
    recursions: null
    patterns_per_weight: 0.0
    generations: 20
    search_patience: 5
    sample: 1000
    neighbours: 1
    processors: 3
    ties: first
- name: rphs-plus
  use: rphs-plus
  params:
    centre: true
    activation: tanh
    optimizer: rprop
    learning_rate: 0.01
    batch_size: null
    flat_spot: 0.1
    initial_range: null
    generalization_loss: 1.5
    stagnation_epochs: 25
    min_gain: 0.0001
    max_epochs: 500
    max_hidden_units: 100
    unit_patience: 5
    direct_connections: true
    guard: false
    base: null
    units: 192
    dimensions: 32
    candidates: 1024
    epochs: 25
    min_steps: 150
    max_steps: 4000
    adam_rate: 0.02
    noise: 0.15
    sparsity: 5.0
    network: false
    recursion: true
    max_kept: 6000
    sample_size: 1000
    metric_rounds: 4
    levels: 1
    focus: 0.25
    confidence: 0.9
    vote: false
setups:
- strengthened
params: {}
choices: {}
repeats: 10
folds: 4
seed: 0
