title: The curve claims under other interpretations
datasets:
- resimulate: true
  name: enso
- resimulate: true
  name: gauss1
- resimulate: true
  name: hahn1
methods:
- name: li
  use: li
  params:
    column: null
    population: 50
- name: php
  use: php
  params:
    tolerance: 0.1
    column: null
    population: 50
    crossover: 0.9
    mutation: 0.2
    share: 0.5
- name: rphs-curve
  use: rphs-curve
  params:
    tolerance: 0.1
    column: null
    population: 50
    crossover: 0.9
    mutation: 0.2
    depth: fixed
    patterns_per_coefficient: 10
    refinement: gradient
  per_dataset:
    hahn1:
      max_recursions: 4
setups:
- name: faithful
  repeats: 96
params: {}
choices:
  evaluations:
    50,000:
      max_evaluations: 50000
    15,000:
      max_evaluations: 15000
    5,000:
      max_evaluations: 5000
  crossover:
    single-point:
      crossing: single-point
    blend:
      crossing: blend
  mutation rate:
    per child:
      mutation_per: child
    per gene:
      mutation_per: gene
  descent's step:
    adaptive:
      descent_rate: null
    fixed at 0.01:
      descent_rate: 0.01
  stagnation:
    25 generations:
      stagnation: 25
    10 generations:
      stagnation: 10
    100 generations:
      stagnation: 100
draws: 96
folds: 4
seed: 0
paper: thesis
role: sensitivity
