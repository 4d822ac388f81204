# Chapter 8 of the thesis under other interpretations of its text. Each choice is a setting that the
# thesis leaves open or that `faithful` changes, and its first value is that of `faithful`.
title: The clustering claims under other interpretations
paper: thesis
role: sensitivity
setups: [faithful]
draws: 72
datasets:
  - {name: iris, task: clustering}
  - {name: wine, task: clustering}
  - {name: glass, task: clustering}
  - toy-b
  - toy-d
methods:
  - som
  - {use: hon-2, only: &real [iris, wine, glass]}
  - {use: hon-3, only: *real}
  - {use: consensus, only: *real, per_dataset: {wine: {partitions: 25}}}
  - {use: esom, only: *real}
  - {use: ehon, only: *real}
  - use: recursive-som
    per_dataset: {wine: {recursions: 4}, glass: {recursions: 6}, toy-b: {recursions: 2}}
  - {use: recursive-hon, only: *real, per_dataset: {wine: {recursions: 4}, glass: {recursions: 6}}}
choices:
  features:
    raw: {scaling: none}
    min-max: {scaling: minmax}
    standardised: {scaling: standard}
  SOM's last radius:
    winner alone: {last_radius: 0.1}
    half a neuron: {last_radius: 0.5}
    one neuron: {last_radius: 1}
  # Under appendix D's rule the eHON finds one cluster, as the eSOM does under equation 8.1's dot
  # products. The printed ones work, so the authors cannot have run either.
  online HON's winner:
    unit determinant: {winner: unit-determinant, only: &online [hon-2, hon-3]}
    as printed: {winner: literal, only: *online}  # appendix D
  online HON's start:
    a SOM's clusters: {first_tensors: som}
    midpoint: {first_tensors: midpoint}  # appendix D
  consensus's runs:
    k to 2k clusters: {cluster_factor: 2}
    k clusters: {cluster_factor: 1}
    k to 4k clusters: {cluster_factor: 4}
