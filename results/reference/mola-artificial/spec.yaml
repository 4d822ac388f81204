title: MOLA on the artificial data
datasets:
- name: sine-clusters
methods:
- name: mola
  use: mola
  params:
    hidden_units: 5
    decay: 0
    initial_weights: nguyen-widrow
    partition: given
    networks: 10
    epochs: 5
    generations: 4
    noise: 0.03
    virtual_inputs: training-set
    shrinkage: 0.1
    weighting: inverse
- name: ola-4
  use: ola
  params:
    hidden_units: 5
    decay: 0
    initial_weights: nguyen-widrow
    networks: 4
    noise: 0.03
    epochs: 5
    generations: 4
  label: OLA-4
- name: ola-15
  use: ola
  params:
    hidden_units: 5
    decay: 0
    initial_weights: nguyen-widrow
    networks: 15
    noise: 0.03
    epochs: 5
    generations: 4
  label: OLA-15
- name: ola-25
  use: ola
  params:
    hidden_units: 5
    decay: 0
    initial_weights: nguyen-widrow
    networks: 25
    noise: 0.03
    epochs: 5
    generations: 4
  label: OLA-25
- name: bagging-4
  use: bagging
  params:
    hidden_units: 5
    decay: 0
    initial_weights: nguyen-widrow
    networks: 4
    epochs: 10
  label: Bagging-4
- name: bagging-15
  use: bagging
  params:
    hidden_units: 5
    decay: 0
    initial_weights: nguyen-widrow
    networks: 15
    epochs: 10
  label: Bagging-15
- name: bagging-25
  use: bagging
  params:
    hidden_units: 5
    decay: 0
    initial_weights: nguyen-widrow
    networks: 25
    epochs: 10
  label: Bagging-25
- name: adaboost-r2
  use: adaboost-r2
  params:
    hidden_units: 5
    decay: 0
    initial_weights: nguyen-widrow
    networks: 50
    epochs: 10
- name: bagging-25-20-epochs
  use: bagging
  params:
    hidden_units: 5
    decay: 0
    initial_weights: nguyen-widrow
    networks: 25
    epochs: 20
  label: Bagging-25, 20 epochs
- name: adaboost-r2-20-epochs
  use: adaboost-r2
  params:
    hidden_units: 5
    decay: 0
    initial_weights: nguyen-widrow
    epochs: 20
    networks: 50
  label: AdaBoost.R2, 20 epochs
setups:
- strengthened
params: {}
choices: {}
repeats: 50
folds: 4
seed: 0
scaling: none
paper: mola
role: tables
