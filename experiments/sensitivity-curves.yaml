# Which of our choices the claims of thesis section 4.4 about curves depend on.
title: Sensitivity of the curve claims
setups: [faithful, strengthened]
datasets: [enso, gauss1, hahn1]
repeats: 3
methods:
  - li
  - php
  - {use: rphs-curve, per_dataset: {hahn1: {max_recursions: 4}}}
choices:
  evaluations:
    "2,000": {max_evaluations: 2000}
    "5,000": {max_evaluations: 5000}
    "15,000": {max_evaluations: 15000}
    "50,000": {max_evaluations: 50000}
  refinement:
    GA: {refinement: ga}
    gradient at rate 0.01: {refinement: gradient, descent_rate: 0.01}
    gradient: {refinement: gradient}
    least squares: {refinement: least-squares}
  tolerance:
    "0.1": {tolerance: 0.1, only: [php, rphs-curve]}
    "1": {tolerance: 1, only: [php, rphs-curve]}
  depth:
    fixed: {depth: fixed}
    validated: {depth: validated}
  crossover:
    single-point: {crossing: single-point}
    blend: {crossing: blend}
