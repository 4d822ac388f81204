# The MOLA paper under other interpretations of its text. Each choice is a setting that the paper
# leaves open or that `faithful` changes, and its first value is that of `faithful`.
title: The MOLA claims under other interpretations
paper: mola
role: sensitivity
setups: [faithful]
draws: 72
datasets: [sine-clusters, boston, ozone]
scaling: none  # the ensembles scale their inputs themselves
methods:
  - use: mola
    per_dataset:
      sine-clusters: {hidden_units: 5, partition: given}
      boston: {networks: 10}
      ozone: {networks: 9}
  - name: ola-4
    label: OLA-4
    params: {networks: 4}
    <<: &ola
      use: ola
      only: [sine-clusters]
      per_dataset: &artificial {sine-clusters: {hidden_units: 5}}
  - {name: ola-15, label: OLA-15, params: {networks: 15}, <<: *ola}
  - {name: ola-25, label: OLA-25, params: {networks: 25}, <<: *ola}
  - name: bagging-4
    label: Bagging-4
    params: {networks: 4}
    only: [sine-clusters]
    <<: &bagging {use: bagging, per_dataset: *artificial}
  - {name: bagging-15, label: Bagging-15, params: {networks: 15}, only: [sine-clusters], <<: *bagging}
  - {name: bagging-25, label: Bagging-25, params: {networks: 25}, <<: *bagging}
  - {use: adaboost-r2, per_dataset: *artificial}
  - name: bagging-25-20-epochs
    label: Bagging-25, 20 epochs
    params: {networks: 25, epochs: 20}
    <<: *bagging
  - name: adaboost-r2-20-epochs
    label: AdaBoost.R2, 20 epochs
    use: adaboost-r2
    params: {epochs: 20}
    per_dataset: *artificial
# Figure 2's unscaled weights are no choice: they are infinite at the cluster centres, where Figure 4
# shows MOLA at its most accurate.
choices:
  virtual inputs:
    whole training set: {virtual_inputs: training-set}  # section 1
    the network's cluster: {virtual_inputs: cluster}  # Figure 2
  MOLA's noise:
    0.03 sd: {noise: 0.03, only: [mola]}
    0.3 sd: {noise: 0.3, only: [mola]}
    1.5 sd: {noise: 1.5, only: [mola]}
  OLA's noise:
    0.03 sd: {noise: 0.03, only: &olas [ola-4, ola-15, ola-25]}
    0.3 sd: {noise: 0.3, only: *olas}
  covariance shrinkage:
    a tenth: {shrinkage: 0.1}
    almost none: {shrinkage: 0.001}
  bagging's epochs:
    "10": {epochs: 10, only: &baggings [bagging-4, bagging-15, bagging-25]}
    "5": {epochs: 5, only: *baggings}
    "20": {epochs: 20, only: *baggings}
  boosting's epochs:
    "5": {epochs: 5, only: [adaboost-r2]}
    "10": {epochs: 10, only: [adaboost-r2]}
    "20": {epochs: 20, only: [adaboost-r2]}
  weight decay:
    none: {decay: 0}
    "0.1": {decay: 0.1}
  initial weights:
    Nguyen-Widrow: {initial_weights: nguyen-widrow}
    small and uniform: {initial_weights: small}
