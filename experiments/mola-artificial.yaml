# The MOLA paper's Table 1, and Figures 3 and 4. The last two methods are controls.
title: MOLA on the artificial data
paper: mola
role: tables
datasets: [sine-clusters]
repeats: 50
setups: [faithful, strengthened]
scaling: none  # the ensembles scale their inputs themselves
methods:
  - use: mola
    params:
      <<: &network {hidden_units: 5, decay: 0, initial_weights: nguyen-widrow}
      partition: given
  - {name: ola-4, label: OLA-4, use: ola, params: {<<: *network, networks: 4, noise: 0.03}}
  - {name: ola-15, label: OLA-15, use: ola, params: {<<: *network, networks: 15, noise: 0.03}}
  - {name: ola-25, label: OLA-25, use: ola, params: {<<: *network, networks: 25, noise: 0.03}}
  - {name: bagging-4, label: Bagging-4, use: bagging, params: {<<: *network, networks: 4}}
  - {name: bagging-15, label: Bagging-15, use: bagging, params: {<<: *network, networks: 15}}
  - {name: bagging-25, label: Bagging-25, use: bagging, params: {<<: *network, networks: 25}}
  - {use: adaboost-r2, params: *network}
  - name: bagging-25-20-epochs
    label: Bagging-25, 20 epochs
    use: bagging
    params: {<<: *network, networks: 25, epochs: 20}
  - name: adaboost-r2-20-epochs
    label: AdaBoost.R2, 20 epochs
    use: adaboost-r2
    params: {<<: *network, epochs: 20}
