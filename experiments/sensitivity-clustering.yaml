# Which of our choices the claims of thesis chapter 8 depend on.
title: Sensitivity of the clustering claims
setups: [faithful, strengthened]
datasets:
  - {name: iris, task: clustering}
  - {name: wine, task: clustering}
  - {name: glass, task: clustering}
repeats: 8
scaling: none
methods:
  - som
  - hon-2
  - {use: recursive-som, per_dataset: &depths {wine: {recursions: 4}, glass: {recursions: 6}}}
  - {use: recursive-hon, per_dataset: *depths}
choices:
  features:
    raw: {scaling: none}
    min-max: {scaling: minmax}
    standardised: {scaling: standard}
  split and merge:
    the thesis's: {half_of: data, merge: neuron, final_labels: partition}
    ours: {half_of: cluster, merge: votes, final_labels: winner}
  SOM schedule:
    the thesis's: {rate: 0.01, epochs: 300, only: [som]}
    ours: {rate: 0.5, epochs: 30, only: [som]}
  eSOM matching:
    dot product: {matching: dot-product}
    distance: {matching: distance}
  HON winner:
    literal: {winner: literal}
    unit determinant: {winner: unit-determinant}
    density: {winner: density, training: batch}
  HON training:
    online from the midpoint: {training: online, winner: unit-determinant, first_tensors: midpoint, only: [hon-2]}
    online from a SOM: {training: online, winner: unit-determinant, only: [hon-2]}
    plain batch: {training: batch, escapes: false}
    batch with escapes: {training: batch}
  eHON operators:
    the thesis's: {first_clusters: random, breeding: tensors}
    ours: {first_clusters: cells, breeding: clusters}
