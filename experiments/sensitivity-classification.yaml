# The thesis's classifiers under every interpretation of its text that we can defend.
# Stated settings stay as stated. The values were listed before these draws were run, but with the
# printed tables and earlier results in view. docs/reference/settings.md explains each setting.
title: Interpretations of the classifiers
paper: thesis
role: sensitivity
setups: [faithful]
draws: 48
datasets:
  - vowel
  - segmentation
  - spam
  - two-spiral
  - two-spiral-split
  - glass
  # The claim about voting is made for LETTER alone, which costs too much in full.
  - {name: letter, sizes: [600, 300, 1000]}
methods:  # each runs on as much of its claims' data as the time allows
  - {use: 1nn, only: &small [vowel, segmentation, spam, two-spiral, two-spiral-split, glass]}
  - {use: cbp, only: *small}
  - {use: multisieving, only: [vowel, spam, two-spiral-split]}
  - {use: op, only: [vowel, segmentation, glass]}
  - {use: op-pd, only: [vowel]}
  - {use: tss, only: [two-spiral]}
  - {use: rphs-gand, only: &chapter-4 [vowel, segmentation, spam, two-spiral, two-spiral-split]}
  - {use: rphs-gad, only: *chapter-4}
  - {use: rphs-mcgnd, only: *chapter-4}
  - {use: rphs-mcgd, only: *chapter-4}
  - {use: rphs-separation, only: [vowel, spam, two-spiral, two-spiral-split]}
  - {use: rphs-stepwise, only: [two-spiral-split, glass]}
  - name: rphs-2-recursions
    label: RPHS, 2 recursions
    use: rphs-mcgd
    params: {recursions: 2}
    only: [glass]
  - name: rphs-3-recursions
    label: RPHS, 3 recursions
    use: rphs-mcgd
    params: {recursions: 3}
    only: [glass]
  - name: rphs-mcgd [population=5]
    use: rphs-mcgd
    params: {population: 5}
    only: &figure-4-8 [segmentation]
  - name: rphs-mcgd [population=30]
    use: rphs-mcgd
    params: {population: 30}
    only: *figure-4-8
  - name: rphs-mcgd [tolerance=0.05]
    use: rphs-mcgd
    params: {tolerance: 0.05}
    only: *figure-4-8
  - name: rphs-mcgd [tolerance=0.1]
    use: rphs-mcgd
    params: {tolerance: 0.1}
    only: *figure-4-8
  - name: rphs-mcgd [tolerance=0.2]
    use: rphs-mcgd
    params: {tolerance: 0.2}
    only: *figure-4-8
  - {use: single-clustering, only: &chapter-5 [vowel, two-spiral-split]}
  - {use: rsl-cc, only: *chapter-5}
  - name: p-rphs-3
    label: P-RPHS-3
    use: p-rphs
    params: {processors: 3}
    only: [vowel, segmentation, spam, letter]
  - name: op-rphs-22223
    label: OP-RPHS [2 2 2 2 3]
    use: op-rphs
    params: {partition: [2, 2, 2, 2, 3]}
    only: [vowel]
  - {use: op-rphs, only: [vowel, segmentation]}
choices:  # the faithful setup's usual value comes first
  inputs:
    raw: {scaling: none}
    min-max: {scaling: minmax}
    standardised: {scaling: standard}
  hidden units:
    logistic: {activation: logistic}
    tanh: {activation: tanh}
  direct connections:
    without: {direct_connections: false}
    with: {direct_connections: true}
  initial weights:
    ±0.05: {initial_range: 0.05}
    ±0.5: {initial_range: 0.5}
    ±2: {initial_range: 2}
  least gain:
    small: {}  # as in the faithful setup: 0.00001 for nearly every method
    larger: {min_gain: 0.0001}
  genes:
    ±1: {gene_range: 1}
    ±2: {gene_range: 2}
    ±5: {gene_range: 5}
  learnt pattern:
    its class leads: {learnt: lead}
    mean square: {learnt: mean-square}
    as printed: {learnt: norm}
  fitness:
    patterns not learnt: {fitness: count}
    squared error: {fitness: squared-error}
  # Equation 4.8 is no candidate: it allows one recursion where the thesis prints six or seven.
  # Figure 4.6 belongs to chapter 4's methods; P-RPHS states the rule of Algorithm 4.1.
  stopping rule:
    Algorithm 4.1: {}
    Figure 4.6:
      stepwise: true
      only: [rphs-gand, rphs-gad, rphs-mcgnd, rphs-mcgd, rphs-separation]
  trial epochs:
    "5": {trial_epochs: 5}
    "25": {trial_epochs: 25}
    "100": {trial_epochs: 100}
