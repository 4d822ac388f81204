title: Clustering IRIS, WINE and GLASS
datasets:
- task: clustering
  name: iris
- task: clustering
  name: wine
- task: clustering
  name: glass
methods:
- name: kmeans
  use: kmeans
  params:
    restarts: 10
- name: som
  use: som
  params:
    epochs: 30
    rate: 0.5
    last_radius: 0.1
- name: hon-2
  use: hon-2
  params:
    winner: density
    max_patterns: 2000
    order: 2
    training: batch
    escapes: true
    epochs: 300
    rate: 0.01
    first_tensors: som
- name: hon-3
  use: hon-3
  params:
    winner: density
    max_patterns: 2000
    order: 3
    training: batch
    escapes: true
    epochs: 300
    rate: 0.01
    first_tensors: som
- name: consensus
  use: consensus
  params:
    max_patterns: 2000
    cluster_factor: 2
  per_dataset:
    wine:
      partitions: 25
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
- name: ehon
  use: ehon
  params:
    winner: density
    max_patterns: 2000
    population: 50
    generations: 300
    patience: 10
    crossover: 0.9
    mutation: 0.2
    max_order: 3
    first_clusters: cells
    breeding: clusters
- name: recursive-som
  use: recursive-som
  params:
    half_of: cluster
    merge: votes
    final_labels: winner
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
    half_of: cluster
    merge: votes
    final_labels: winner
    winner: density
    max_patterns: 2000
    population: 50
    generations: 300
    patience: 10
    crossover: 0.9
    mutation: 0.2
    max_order: 3
    first_clusters: cells
    breeding: clusters
    spheres_below: 5
  per_dataset:
    wine:
      recursions: 4
    glass:
      recursions: 6
setups:
- strengthened
params: {}
choices: {}
repeats: 20
folds: 4
seed: 0
scaling: none
paper: thesis
role: tables
