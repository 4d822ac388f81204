title: Curve fitting
datasets:
- name: enso
- name: gauss1
- name: hahn1
methods:
- name: li
  use: li
  params:
    max_evaluations: 50000
    column: null
    population: 50
    crossing: single-point
- name: php
  use: php
  params:
    tolerance: 0.1
    max_evaluations: 50000
    column: null
    population: 50
    crossing: single-point
    crossover: 0.9
    mutation: 0.2
    mutation_per: child
    share: 0.5
- name: rphs-curve
  use: rphs-curve
  params:
    tolerance: 0.1
    max_evaluations: 50000
    column: null
    population: 50
    crossing: single-point
    crossover: 0.9
    mutation: 0.2
    mutation_per: child
    depth: fixed
    patterns_per_coefficient: 10
    stagnation: 25
    refinement: gradient
    descent_rate: null
  per_dataset:
    hahn1:
      max_recursions: 4
- name: least-squares
  use: least-squares
  params:
    max_evaluations: 50000
    column: null
    starts: 20
    draws: 100
- name: rphs-least-squares
  use: rphs-least-squares
  params:
    tolerance: 0.1
    max_evaluations: 50000
    column: null
    population: 50
    crossing: single-point
    crossover: 0.9
    mutation: 0.2
    mutation_per: child
    depth: fixed
    patterns_per_coefficient: 10
    stagnation: 25
    refinement: least-squares
    descent_rate: null
  per_dataset:
    hahn1:
      max_recursions: 4
setups:
- faithful
params: {}
choices: {}
repeats: 10
folds: 4
seed: 0
paper: thesis
role: tables
