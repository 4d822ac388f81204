# Section 4.4 of the thesis under other interpretations of its text. Each choice is a setting that the
# thesis leaves open or that `faithful` changes, and its first value is that of `faithful`.
title: The curve claims under other interpretations
paper: thesis
role: sensitivity
setups: [faithful]
draws: 96
datasets:  # the thesis's simulated points are unpublished, so each draw simulates new ones
  - {name: enso, resimulate: true}
  - {name: gauss1, resimulate: true}
  - {name: hahn1, resimulate: true}
methods:
  - li
  - php
  - {use: rphs-curve, per_dataset: {hahn1: {max_recursions: 4}}}
choices:
  evaluations:
    "50,000": {max_evaluations: 50000}
    "15,000": {max_evaluations: 15000}
    "5,000": {max_evaluations: 5000}
  crossover:
    single-point: {crossing: single-point}
    blend: {crossing: blend}
  mutation rate:
    per child: {mutation_per: child}
    per gene: {mutation_per: gene}
  descent's step:
    adaptive: {descent_rate: null}
    fixed at 0.01: {descent_rate: 0.01}  # Table 3.3
  stagnation:
    25 generations: {stagnation: 25}
    10 generations: {stagnation: 10}
    100 generations: {stagnation: 100}
