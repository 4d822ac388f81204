# Thesis Table 8.1; Figure 3.3.
title: Clustering IRIS, WINE and GLASS
paper: thesis
role: tables
datasets:
  - {name: iris, task: clustering}
  - {name: wine, task: clustering}
  - {name: glass, task: clustering}
repeats: 20
setups: [faithful, strengthened]
scaling: none
methods:
  - kmeans
  - som
  - hon-2
  - hon-3
  - {use: consensus, per_dataset: {wine: {partitions: 25}}}
  - esom
  - ehon
  - {use: recursive-som, per_dataset: {wine: {recursions: 4}, glass: {recursions: 6}}}
  - {use: recursive-hon, per_dataset: {wine: {recursions: 4}, glass: {recursions: 6}}}
