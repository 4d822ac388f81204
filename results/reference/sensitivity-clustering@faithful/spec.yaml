title: Sensitivity of the clustering claims
datasets:
- task: clustering
  name: iris
- task: clustering
  name: wine
- task: clustering
  name: glass
methods:
- name: som
  use: som
  params:
    epochs: 300
    rate: 0.01
- name: hon-2
  use: hon-2
  params:
    winner: unit-determinant
    max_patterns: 2000
    order: 2
    training: online
    escapes: true
    epochs: 300
    rate: 0.01
    first_tensors: som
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
setups:
- faithful
params: {}
choices:
  features:
    raw:
      scaling: none
    min-max:
      scaling: minmax
    standardised:
      scaling: standard
  split and merge:
    the thesis's:
      half_of: data
      merge: neuron
      final_labels: partition
    ours:
      half_of: cluster
      merge: votes
      final_labels: winner
  SOM schedule:
    the thesis's:
      rate: 0.01
      epochs: 300
      only:
      - som
    ours:
      rate: 0.5
      epochs: 30
      only:
      - som
  eSOM matching:
    dot product:
      matching: dot-product
    distance:
      matching: distance
  HON winner:
    literal:
      winner: literal
    unit determinant:
      winner: unit-determinant
    density:
      winner: density
      training: batch
  HON training:
    online from the midpoint:
      training: online
      winner: unit-determinant
      first_tensors: midpoint
      only:
      - hon-2
    online from a SOM:
      training: online
      winner: unit-determinant
      only:
      - hon-2
    plain batch:
      training: batch
      escapes: false
    batch with escapes:
      training: batch
  eHON operators:
    the thesis's:
      first_clusters: random
      breeding: tensors
    ours:
      first_clusters: cells
      breeding: clusters
repeats: 8
folds: 4
seed: 0
scaling: none
