# Thesis Table 2.2; Figures 8.4 to 8.8 and D.1.
title: Four toy clustering problems
paper: thesis
role: tables
datasets: [toy-a, toy-b, toy-c, toy-d]
repeats: 20
setups: [faithful, strengthened]
scaling: none
methods:
  - kmeans
  - som
  - esom
  - {use: recursive-som, per_dataset: {toy-a: {recursions: 2}, toy-b: {recursions: 2}}}
  - {name: hon-1, label: HON-1, use: hon, params: {order: 1}}
  - hon-2
  - hon-3
