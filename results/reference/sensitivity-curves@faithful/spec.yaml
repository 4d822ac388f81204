title: Sensitivity of the curve claims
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
    depth: fixed
    patterns_per_coefficient: 10
    stagnation: 25
    refinement: gradient
    descent_rate: null
  per_dataset:
    hahn1:
      max_recursions: 4
setups:
- faithful
params: {}
choices:
  evaluations:
    2,000:
      max_evaluations: 2000
    5,000:
      max_evaluations: 5000
    15,000:
      max_evaluations: 15000
    50,000:
      max_evaluations: 50000
  refinement:
    GA:
      refinement: ga
    gradient at rate 0.01:
      refinement: gradient
      descent_rate: 0.01
    gradient:
      refinement: gradient
    least squares:
      refinement: least-squares
  tolerance:
    '0.1':
      tolerance: 0.1
      only:
      - php
      - rphs-curve
    '1':
      tolerance: 1
      only:
      - php
      - rphs-curve
  depth:
    fixed:
      depth: fixed
    validated:
      depth: validated
  crossover:
    single-point:
      crossing: single-point
    blend:
      crossing: blend
repeats: 3
folds: 4
seed: 0
