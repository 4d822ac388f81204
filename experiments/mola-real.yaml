# The MOLA paper's Table 2. The last two methods are controls.
title: MOLA on Boston Housing and Ozone
paper: mola
role: tables
datasets: [boston, ozone]
repeats: 30
setups: [faithful, strengthened]
scaling: none  # the ensembles scale their inputs themselves
methods:
  - {use: mola, per_dataset: {boston: {networks: 10}, ozone: {networks: 9}}}
  - {name: bagging-25, label: Bagging-25, use: bagging, params: {networks: 25}}
  - adaboost-r2
  - name: bagging-25-20-epochs
    label: Bagging-25, 20 epochs
    use: bagging
    params: {networks: 25, epochs: 20}
  - name: adaboost-r2-20-epochs
    label: AdaBoost.R2, 20 epochs
    use: adaboost-r2
    params: {epochs: 20}
