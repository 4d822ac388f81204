title: The clustering claims under other interpretations
datasets:
- task: clustering
  name: iris
- task: clustering
  name: wine
- task: clustering
  name: glass
- name: toy-b
- name: toy-d
methods:
- name: som
  use: som
  params:
    epochs: 300
    rate: 0.01
- name: hon-2
  use: hon-2
  params:
    max_patterns: 2000
    order: 2
    training: online
    escapes: true
    epochs: 300
    rate: 0.01
  only:
  - iris
  - wine
  - glass
- name: hon-3
  use: hon-3
  params:
    max_patterns: 2000
    order: 3
    training: online
    escapes: true
    epochs: 300
    rate: 0.01
  only:
  - iris
  - wine
  - glass
- name: consensus
  use: consensus
  params:
    max_patterns: 2000
  per_dataset:
    wine:
      partitions: 25
  only:
  - iris
  - wine
  - glass
- name: esom
  use: esom
  params:
    max_patterns: 2000
    population: 50
    generations: 300
    patience: 10
    crossover: 0.9
    mutation: 0.2
    matching: distance
  only:
  - iris
  - wine
  - glass
- name: ehon
  use: ehon
  params:
    winner: unit-determinant
    max_patterns: 2000
    population: 50
    generations: 300
    patience: 10
    crossover: 0.9
    mutation: 0.2
    max_order: 3
    first_clusters: random
    breeding: tensors
  only:
  - iris
  - wine
  - glass
- name: recursive-som
  use: recursive-som
  params:
    half_of: data
    merge: neuron
    final_labels: partition
    max_patterns: 2000
    population: 50
    generations: 300
    patience: 10
    crossover: 0.9
    mutation: 0.2
    matching: distance
  per_dataset:
    wine:
      recursions: 4
    glass:
      recursions: 6
    toy-b:
      recursions: 2
- name: recursive-hon
  use: recursive-hon
  params:
    half_of: data
    merge: neuron
    final_labels: partition
    winner: unit-determinant
    max_patterns: 2000
    population: 50
    generations: 300
    patience: 10
    crossover: 0.9
    mutation: 0.2
    max_order: 7
    first_clusters: random
    breeding: tensors
    spheres_below: 0
  per_dataset:
    wine:
      recursions: 4
    glass:
      recursions: 6
  only:
  - iris
  - wine
  - glass
setups:
- name: faithful
  repeats: 72
params: {}
choices:
  features:
    raw:
      scaling: none
    min-max:
      scaling: minmax
    standardised:
      scaling: standard
  SOM's last radius:
    winner alone:
      last_radius: 0.1
    half a neuron:
      last_radius: 0.5
    one neuron:
      last_radius: 1
  online HON's winner:
    unit determinant:
      winner: unit-determinant
      only:
      - hon-2
      - hon-3
    as printed:
      winner: literal
      only:
      - hon-2
      - hon-3
  online HON's start:
    a SOM's clusters:
      first_tensors: som
    midpoint:
      first_tensors: midpoint
  consensus's runs:
    k to 2k clusters:
      cluster_factor: 2
    k clusters:
      cluster_factor: 1
    k to 4k clusters:
      cluster_factor: 4
draws: 72
folds: 4
seed: 0
paper: thesis
role: sensitivity
