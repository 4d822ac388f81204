title: Sensitivity of the MOLA claims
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
    noise: 1.5
    shrinkage: 0.1
    weighting: inverse
  per_dataset:
    sine-clusters:
      hidden_units: 5
      decay: 0
      initial_weights: nguyen-widrow
      partition: given
    boston:
      networks: 10
    ozone:
      networks: 9
- name: ola-4
  use: ola
  params:
    networks: 4
    epochs: 5
    generations: 4
  per_dataset:
    sine-clusters:
      hidden_units: 5
      decay: 0
      initial_weights: nguyen-widrow
      noise: 0.03
- name: bagging-4
  use: bagging
  params:
    networks: 4
    epochs: 5
  per_dataset:
    sine-clusters:
      hidden_units: 5
      decay: 0
      initial_weights: nguyen-widrow
- name: bagging-25
  use: bagging
  params:
    networks: 25
    epochs: 5
  per_dataset:
    sine-clusters:
      hidden_units: 5
      decay: 0
      initial_weights: nguyen-widrow
- name: adaboost-r2
  use: adaboost-r2
  params:
    networks: 50
    epochs: 5
  per_dataset:
    sine-clusters:
      hidden_units: 5
      decay: 0
      initial_weights: nguyen-widrow
setups:
- strengthened
params: {}
choices:
  weights:
    1/d unscaled:
      weighting: literal
    1/d:
      weighting: inverse
    1/d²:
      weighting: inverse-square
    Gaussian:
      weighting: gaussian
      noise: 0.1
      only:
      - mola
  virtual noise:
    '0.3':
      noise: 0.3
      only:
      - mola
    '1.5':
      noise: 1.5
      only:
      - mola
  shrinkage:
    '0.001':
      shrinkage: 0.001
    '0.1':
      shrinkage: 0.1
  baselines' epochs:
    '5':
      epochs: 5
      only:
      - bagging-4
      - bagging-25
      - adaboost-r2
    '10':
      epochs: 10
      only:
      - bagging-4
      - bagging-25
      - adaboost-r2
    '20':
      epochs: 20
      only:
      - bagging-4
      - bagging-25
      - adaboost-r2
  weight decay:
    none:
      decay: 0
    '0.1':
      decay: 0.1
  Boston's training rows:
    '200':
      sizes:
      - 200
      - 106
      - 100
      only:
      - boston
    '300':
      sizes:
      - 300
      - 106
      - 100
      only:
      - boston
repeats: 20
folds: 4
seed: 0
scaling: none
