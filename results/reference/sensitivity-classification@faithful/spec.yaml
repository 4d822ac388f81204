title: Interpretations of the classifiers
datasets:
- name: vowel
- name: segmentation
- name: spam
- name: two-spiral
- name: two-spiral-split
- name: glass
- sizes:
  - 600
  - 300
  - 1000
  name: letter
methods:
- name: 1nn
  use: 1nn
  params:
    centre: false
  only:
  - vowel
  - segmentation
  - spam
  - two-spiral
  - two-spiral-split
  - glass
- name: cbp
  use: cbp
  params:
    centre: false
    optimizer: gd
    learning_rate: 0.01
    batch_size: 128
    min_batches: 1
    flat_spot: 0
    generalization_loss: 1.5
    stagnation_epochs: 25
    max_epochs: 2000
    max_hidden_units: 100
    unit_patience: 5
    new_units: uniform
  only:
  - vowel
  - segmentation
  - spam
  - two-spiral
  - two-spiral-split
  - glass
- name: multisieving
  use: multisieving
  params:
    centre: false
    neighbours: 1
    distributor: null
    optimizer: gd
    learning_rate: 0.01
    batch_size: 64
    min_batches: 1
    flat_spot: 0
    generalization_loss: 1.5
    stagnation_epochs: 25
    max_epochs: 2000
    all_outputs: true
    tolerance: 0.1
    units: 20
    max_units: 160
    retry_range: 5
  only:
  - vowel
  - spam
  - two-spiral-split
- name: op
  use: op
  params:
    centre: false
    optimizer: gd
    learning_rate: 0.01
    batch_size: 128
    min_batches: 1
    flat_spot: 0
    generalization_loss: 1.5
    stagnation_epochs: 25
    max_epochs: 2000
    max_hidden_units: 100
    unit_patience: 5
    new_units: nguyen-widrow
    partition: null
  only:
  - vowel
  - segmentation
  - glass
- name: op-pd
  use: op-pd
  params:
    centre: false
    optimizer: gd
    learning_rate: 0.01
    batch_size: 128
    min_batches: 16
    flat_spot: 0
    generalization_loss: 1.5
    stagnation_epochs: 25
    max_epochs: 2000
    max_hidden_units: 100
    unit_patience: 5
    new_units: uniform
    partition: null
  only:
  - vowel
- name: tss
  use: tss
  params:
    centre: false
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    tolerance: 0.1
    generations: 500
    subset: 0.5
    pool: 500
    decay: 0.7
  only:
  - two-spiral
- name: rphs-gand
  use: rphs-gand
  params:
    centre: false
    optimizer: gd
    learning_rate: 0.01
    batch_size: 128
    min_batches: 1
    flat_spot: 0
    generalization_loss: 1.5
    stagnation_epochs: 25
    max_epochs: 2000
    max_hidden_units: 100
    unit_patience: 5
    new_units: uniform
    guard: false
    base: null
    neighbours: 1
    distributor: null
    all_outputs: true
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    tolerance: 0.1
    search: ga
    separation: 0.0
    separability: bound
    generations: 20
    search_patience: 5
    sample: null
    decompose_validation: false
    recursions: null
    patterns_per_weight: 0.0
  only:
  - vowel
  - segmentation
  - spam
  - two-spiral
  - two-spiral-split
- name: rphs-gad
  use: rphs-gad
  params:
    centre: false
    optimizer: gd
    learning_rate: 0.01
    batch_size: 128
    min_batches: 1
    flat_spot: 0
    generalization_loss: 1.5
    stagnation_epochs: 25
    max_epochs: 2000
    max_hidden_units: 100
    unit_patience: 5
    new_units: uniform
    guard: false
    base: null
    neighbours: 1
    distributor: null
    all_outputs: true
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    tolerance: 0.1
    search: ga
    separation: 0.0
    separability: bound
    generations: 20
    search_patience: 5
    sample: null
    decompose_validation: true
    recursions: null
    patterns_per_weight: 0.0
  only:
  - vowel
  - segmentation
  - spam
  - two-spiral
  - two-spiral-split
- name: rphs-mcgnd
  use: rphs-mcgnd
  params:
    centre: false
    optimizer: gd
    learning_rate: 0.01
    batch_size: 128
    min_batches: 1
    flat_spot: 0
    generalization_loss: 1.5
    stagnation_epochs: 25
    max_epochs: 2000
    max_hidden_units: 100
    unit_patience: 5
    new_units: uniform
    guard: false
    base: null
    neighbours: 1
    distributor: null
    all_outputs: true
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    tolerance: 0.1
    search: mcg
    separation: 0.0
    separability: bound
    generations: 20
    search_patience: 5
    sample: null
    decompose_validation: false
    recursions: null
    patterns_per_weight: 0.0
  only:
  - vowel
  - segmentation
  - spam
  - two-spiral
  - two-spiral-split
- name: rphs-mcgd
  use: rphs-mcgd
  params:
    centre: false
    optimizer: gd
    learning_rate: 0.01
    batch_size: 128
    min_batches: 1
    flat_spot: 0
    generalization_loss: 1.5
    stagnation_epochs: 25
    max_epochs: 2000
    max_hidden_units: 100
    unit_patience: 5
    new_units: uniform
    guard: false
    base: null
    neighbours: 1
    distributor: null
    all_outputs: true
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    tolerance: 0.1
    search: mcg
    separation: 0.0
    separability: bound
    generations: 20
    search_patience: 5
    sample: null
    decompose_validation: true
    recursions: null
    patterns_per_weight: 0.0
  only:
  - vowel
  - segmentation
  - spam
  - two-spiral
  - two-spiral-split
- name: rphs-separation
  use: rphs-separation
  params:
    centre: false
    optimizer: gd
    learning_rate: 0.01
    batch_size: 128
    min_batches: 1
    flat_spot: 0
    generalization_loss: 1.5
    stagnation_epochs: 25
    max_epochs: 2000
    max_hidden_units: 100
    unit_patience: 5
    new_units: uniform
    guard: false
    base: null
    neighbours: 1
    distributor: null
    all_outputs: true
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    tolerance: 0.1
    search: ga
    separation: 0.5
    separability: bound
    generations: 20
    search_patience: 5
    sample: null
    decompose_validation: true
    recursions: null
    patterns_per_weight: 0.0
  only:
  - vowel
  - spam
  - two-spiral
  - two-spiral-split
- name: rphs-stepwise
  use: rphs-stepwise
  params:
    centre: false
    optimizer: gd
    learning_rate: 0.01
    batch_size: 128
    min_batches: 1
    flat_spot: 0
    generalization_loss: 1.5
    stagnation_epochs: 25
    max_epochs: 2000
    max_hidden_units: 100
    unit_patience: 5
    new_units: uniform
    guard: false
    base: null
    neighbours: 1
    distributor: null
    all_outputs: true
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    tolerance: 0.1
    search: mcg
    separation: 0.0
    separability: bound
    generations: 20
    search_patience: 5
    sample: null
    decompose_validation: true
    stepwise: true
    recursions: null
    patterns_per_weight: 0.0
  only:
  - two-spiral-split
  - glass
- name: rphs-2-recursions
  use: rphs-mcgd
  params:
    recursions: 2
    centre: false
    optimizer: gd
    learning_rate: 0.01
    batch_size: 128
    min_batches: 1
    flat_spot: 0
    generalization_loss: 1.5
    stagnation_epochs: 25
    max_epochs: 2000
    max_hidden_units: 100
    unit_patience: 5
    new_units: uniform
    guard: false
    base: null
    neighbours: 1
    distributor: null
    all_outputs: true
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    tolerance: 0.1
    search: mcg
    separation: 0.0
    separability: bound
    generations: 20
    search_patience: 5
    sample: null
    decompose_validation: true
    stepwise: false
    patterns_per_weight: 0.0
  label: RPHS, 2 recursions
  only:
  - glass
- name: rphs-3-recursions
  use: rphs-mcgd
  params:
    recursions: 3
    centre: false
    optimizer: gd
    learning_rate: 0.01
    batch_size: 128
    min_batches: 1
    flat_spot: 0
    generalization_loss: 1.5
    stagnation_epochs: 25
    max_epochs: 2000
    max_hidden_units: 100
    unit_patience: 5
    new_units: uniform
    guard: false
    base: null
    neighbours: 1
    distributor: null
    all_outputs: true
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    tolerance: 0.1
    search: mcg
    separation: 0.0
    separability: bound
    generations: 20
    search_patience: 5
    sample: null
    decompose_validation: true
    stepwise: false
    patterns_per_weight: 0.0
  label: RPHS, 3 recursions
  only:
  - glass
- name: rphs-mcgd [population=5]
  use: rphs-mcgd
  params:
    population: 5
    centre: false
    optimizer: gd
    learning_rate: 0.01
    batch_size: 128
    min_batches: 1
    flat_spot: 0
    generalization_loss: 1.5
    stagnation_epochs: 25
    max_epochs: 2000
    max_hidden_units: 100
    unit_patience: 5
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
    tolerance: 0.1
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
  only:
  - segmentation
- name: rphs-mcgd [population=30]
  use: rphs-mcgd
  params:
    population: 30
    centre: false
    optimizer: gd
    learning_rate: 0.01
    batch_size: 128
    min_batches: 1
    flat_spot: 0
    generalization_loss: 1.5
    stagnation_epochs: 25
    max_epochs: 2000
    max_hidden_units: 100
    unit_patience: 5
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
    tolerance: 0.1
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
  only:
  - segmentation
- name: rphs-mcgd [tolerance=0.05]
  use: rphs-mcgd
  params:
    tolerance: 0.05
    centre: false
    optimizer: gd
    learning_rate: 0.01
    batch_size: 128
    min_batches: 1
    flat_spot: 0
    generalization_loss: 1.5
    stagnation_epochs: 25
    max_epochs: 2000
    max_hidden_units: 100
    unit_patience: 5
    new_units: uniform
    guard: false
    base: null
    neighbours: 1
    distributor: null
    all_outputs: true
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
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
  only:
  - segmentation
- name: rphs-mcgd [tolerance=0.1]
  use: rphs-mcgd
  params:
    tolerance: 0.1
    centre: false
    optimizer: gd
    learning_rate: 0.01
    batch_size: 128
    min_batches: 1
    flat_spot: 0
    generalization_loss: 1.5
    stagnation_epochs: 25
    max_epochs: 2000
    max_hidden_units: 100
    unit_patience: 5
    new_units: uniform
    guard: false
    base: null
    neighbours: 1
    distributor: null
    all_outputs: true
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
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
  only:
  - segmentation
- name: rphs-mcgd [tolerance=0.2]
  use: rphs-mcgd
  params:
    tolerance: 0.2
    centre: false
    optimizer: gd
    learning_rate: 0.01
    batch_size: 128
    min_batches: 1
    flat_spot: 0
    generalization_loss: 1.5
    stagnation_epochs: 25
    max_epochs: 2000
    max_hidden_units: 100
    unit_patience: 5
    new_units: uniform
    guard: false
    base: null
    neighbours: 1
    distributor: null
    all_outputs: true
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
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
  only:
  - segmentation
- name: single-clustering
  use: single-clustering
  params:
    centre: false
    neighbours: 1
    distributor: null
    optimizer: gd
    learning_rate: 0.01
    batch_size: 128
    min_batches: 1
    flat_spot: 0
    generalization_loss: 1.5
    stagnation_epochs: 25
    min_gain: 0.0001
    max_epochs: 2000
    max_hidden_units: 100
    unit_patience: 5
    new_units: nguyen-widrow
    all_outputs: true
    clusters_per_class: 4
  only:
  - vowel
  - two-spiral-split
- name: rsl-cc
  use: rsl-cc
  params:
    centre: false
    optimizer: gd
    learning_rate: 0.01
    batch_size: 128
    min_batches: 1
    flat_spot: 0
    generalization_loss: 1.5
    stagnation_epochs: 25
    max_epochs: 2000
    max_hidden_units: 100
    unit_patience: 5
    new_units: uniform
    guard: false
    base: null
    neighbours: 1
    distributor: null
    all_outputs: true
    population: 50
    crossover: 0.9
    mutation: 0.2
    clusters_per_class: 4
    generations: 4
    trial_units: 10
    sample: null
  only:
  - vowel
  - two-spiral-split
- name: p-rphs-3
  use: p-rphs
  params:
    processors: 3
    centre: false
    optimizer: gd
    learning_rate: 0.01
    batch_size: 128
    min_batches: 1
    flat_spot: 0
    generalization_loss: 1.5
    stagnation_epochs: 25
    max_epochs: 2000
    max_hidden_units: 100
    unit_patience: 5
    new_units: uniform
    guard: false
    base: null
    neighbours: 1
    distributor: null
    all_outputs: true
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    tolerance: 0.1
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
    ties: random
  label: P-RPHS-3
  only:
  - vowel
  - segmentation
  - spam
  - letter
- name: op-rphs-22223
  use: op-rphs
  params:
    partition:
    - 2
    - 2
    - 2
    - 2
    - 3
    centre: false
    optimizer: gd
    learning_rate: 0.01
    batch_size: 128
    min_batches: 1
    flat_spot: 0
    generalization_loss: 1.5
    stagnation_epochs: 25
    max_epochs: 2000
    max_hidden_units: 100
    unit_patience: 5
    new_units: uniform
    guard: false
    base: null
    neighbours: 1
    distributor: null
    all_outputs: true
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    tolerance: 0.1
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
    none_output: false
  label: OP-RPHS [2 2 2 2 3]
  only:
  - vowel
- name: op-rphs
  use: op-rphs
  params:
    centre: false
    optimizer: gd
    learning_rate: 0.01
    batch_size: 128
    min_batches: 1
    flat_spot: 0
    generalization_loss: 1.5
    stagnation_epochs: 25
    max_epochs: 2000
    max_hidden_units: 100
    unit_patience: 5
    new_units: uniform
    guard: false
    base: null
    neighbours: 1
    distributor: null
    all_outputs: true
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    tolerance: 0.1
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
    partition: null
    none_output: false
  only:
  - vowel
  - segmentation
setups:
- name: faithful
  repeats: 48
params: {}
choices:
  inputs:
    raw:
      scaling: none
    min-max:
      scaling: minmax
    standardised:
      scaling: standard
  hidden units:
    logistic:
      activation: logistic
    tanh:
      activation: tanh
  direct connections:
    without:
      direct_connections: false
    with:
      direct_connections: true
  initial weights:
    ±0.05:
      initial_range: 0.05
    ±0.5:
      initial_range: 0.5
    ±2:
      initial_range: 2
  least gain:
    small: {}
    larger:
      min_gain: 0.0001
  genes:
    ±1:
      gene_range: 1
    ±2:
      gene_range: 2
    ±5:
      gene_range: 5
  learnt pattern:
    its class leads:
      learnt: lead
    mean square:
      learnt: mean-square
    as printed:
      learnt: norm
  fitness:
    patterns not learnt:
      fitness: count
    squared error:
      fitness: squared-error
  stopping rule:
    Algorithm 4.1: {}
    Figure 4.6:
      stepwise: true
      only:
      - rphs-gand
      - rphs-gad
      - rphs-mcgnd
      - rphs-mcgd
      - rphs-separation
  trial epochs:
    '5':
      trial_epochs: 5
    '25':
      trial_epochs: 25
    '100':
      trial_epochs: 100
draws: 48
folds: 4
seed: 0
paper: thesis
role: sensitivity
