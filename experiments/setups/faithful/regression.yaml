# The MOLA paper's ensembles as it states them. docs/setups.md gives the source of each setting.
params:
  decay: 0  # the paper mentions none
  initial_weights: nguyen-widrow
methods:  # calibrated on bagging's errors in Table 1
  bagging: {epochs: 10}
  adaboost-r2: {epochs: 10}
