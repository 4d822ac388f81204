title: MOLA on Boston Housing and Ozone
datasets:
- name: boston
- name: ozone
methods:
- name: mola
  use: mola
  params:
    hidden_units: 10
    epochs: 5
    decay: 0.1
    initial_weights: small
    generations: 4
    noise: 0.03
    virtual_inputs: training-set
    partition: kmeans
    shrinkage: 0.1
    weighting: inverse
  per_dataset:
    boston:
      networks: 10
    ozone:
      networks: 9
- name: bagging-25
  use: bagging
  params:
    networks: 25
    hidden_units: 10
    epochs: 10
    decay: 0.1
    initial_weights: small
  label: Bagging-25
- name: adaboost-r2
  use: adaboost-r2
  params:
    networks: 50
    hidden_units: 10
    epochs: 10
    decay: 0.1
    initial_weights: small
- name: bagging-25-20-epochs
  use: bagging
  params:
    networks: 25
    epochs: 20
    hidden_units: 10
    decay: 0.1
    initial_weights: small
  label: Bagging-25, 20 epochs
- name: adaboost-r2-20-epochs
  use: adaboost-r2
  params:
    epochs: 20
    networks: 50
    hidden_units: 10
    decay: 0.1
    initial_weights: small
  label: AdaBoost.R2, 20 epochs
setups:
- strengthened
params: {}
choices: {}
repeats: 30
folds: 4
seed: 0
scaling: none
paper: mola
role: tables
