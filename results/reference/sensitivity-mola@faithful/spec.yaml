title: The MOLA claims under other interpretations
datasets:
- name: sine-clusters
- name: boston
- name: ozone
methods:
- name: mola
  use: mola
  params:
    epochs: 5
    generations: 4
    weighting: inverse
  per_dataset:
    sine-clusters:
      hidden_units: 5
      partition: given
    boston:
      networks: 10
    ozone:
      networks: 9
- name: ola-4
  use: ola
  params:
    networks: 4
    hidden_units: 5
    epochs: 5
    generations: 4
  label: OLA-4
  per_dataset:
    sine-clusters:
      hidden_units: 5
  only:
  - sine-clusters
- name: ola-15
  use: ola
  params:
    networks: 15
    hidden_units: 5
    epochs: 5
    generations: 4
  label: OLA-15
  per_dataset:
    sine-clusters:
      hidden_units: 5
  only:
  - sine-clusters
- name: ola-25
  use: ola
  params:
    networks: 25
    hidden_units: 5
    epochs: 5
    generations: 4
  label: OLA-25
  per_dataset:
    sine-clusters:
      hidden_units: 5
  only:
  - sine-clusters
- name: bagging-4
  use: bagging
  params:
    networks: 4
    hidden_units: 5
  label: Bagging-4
  per_dataset:
    sine-clusters:
      hidden_units: 5
  only:
  - sine-clusters
- name: bagging-15
  use: bagging
  params:
    networks: 15
    hidden_units: 5
  label: Bagging-15
  per_dataset:
    sine-clusters:
      hidden_units: 5
  only:
  - sine-clusters
- name: bagging-25
  use: bagging
  params:
    networks: 25
  label: Bagging-25
  per_dataset:
    sine-clusters:
      hidden_units: 5
- name: adaboost-r2
  use: adaboost-r2
  params:
    networks: 50
  per_dataset:
    sine-clusters:
      hidden_units: 5
- name: bagging-25-20-epochs
  use: bagging
  params:
    networks: 25
    epochs: 20
  label: Bagging-25, 20 epochs
  per_dataset:
    sine-clusters:
      hidden_units: 5
- name: adaboost-r2-20-epochs
  use: adaboost-r2
  params:
    epochs: 20
    networks: 50
  label: AdaBoost.R2, 20 epochs
  per_dataset:
    sine-clusters:
      hidden_units: 5
setups:
- name: faithful
  repeats: 72
params: {}
choices:
  virtual inputs:
    whole training set:
      virtual_inputs: training-set
    the network's cluster:
      virtual_inputs: cluster
  MOLA's noise:
    0.03 sd:
      noise: 0.03
      only:
      - mola
    0.3 sd:
      noise: 0.3
      only:
      - mola
    1.5 sd:
      noise: 1.5
      only:
      - mola
  OLA's noise:
    0.03 sd:
      noise: 0.03
      only:
      - ola-4
      - ola-15
      - ola-25
    0.3 sd:
      noise: 0.3
      only:
      - ola-4
      - ola-15
      - ola-25
  covariance shrinkage:
    a tenth:
      shrinkage: 0.1
    almost none:
      shrinkage: 0.001
  bagging's epochs:
    '10':
      epochs: 10
      only:
      - bagging-4
      - bagging-15
      - bagging-25
    '5':
      epochs: 5
      only:
      - bagging-4
      - bagging-15
      - bagging-25
    '20':
      epochs: 20
      only:
      - bagging-4
      - bagging-15
      - bagging-25
  boosting's epochs:
    '5':
      epochs: 5
      only:
      - adaboost-r2
    '10':
      epochs: 10
      only:
      - adaboost-r2
    '20':
      epochs: 20
      only:
      - adaboost-r2
  weight decay:
    none:
      decay: 0
    '0.1':
      decay: 0.1
  initial weights:
    Nguyen-Widrow:
      initial_weights: nguyen-widrow
    small and uniform:
      initial_weights: small
draws: 72
folds: 4
seed: 0
scaling: none
paper: mola
role: sensitivity
