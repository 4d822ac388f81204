title: Four toy clustering problems
datasets:
- name: toy-a
- name: toy-b
- name: toy-c
- name: toy-d
methods:
- name: kmeans
  use: kmeans
  params:
    n_clusters: 2
    restarts: 10
- name: som
  use: som
  params:
    n_clusters: 2
    epochs: 300
    rate: 0.01
    last_radius: 0.1
- name: esom
  use: esom
  params:
    n_clusters: 2
    max_patterns: 2000
    population: 50
    generations: 300
    patience: 10
    crossover: 0.9
    mutation: 0.2
    matching: distance
- name: recursive-som
  use: recursive-som
  params:
    n_clusters: 2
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
    toy-a:
      recursions: 2
    toy-b:
      recursions: 2
- name: hon-1
  use: hon
  params:
    order: 1
    n_clusters: 2
    winner: unit-determinant
    max_patterns: 2000
    training: online
    escapes: true
    epochs: 300
    rate: 0.01
    first_tensors: som
  label: HON-1
- name: hon-2
  use: hon-2
  params:
    n_clusters: 2
    winner: unit-determinant
    max_patterns: 2000
    order: 2
    training: online
    escapes: true
    epochs: 300
    rate: 0.01
    first_tensors: som
- name: hon-3
  use: hon-3
  params:
    n_clusters: 2
    winner: unit-determinant
    max_patterns: 2000
    order: 3
    training: online
    escapes: true
    epochs: 300
    rate: 0.01
    first_tensors: som
setups:
- faithful
params: {}
choices: {}
repeats: 20
folds: 4
seed: 0
scaling: none
paper: thesis
role: tables
