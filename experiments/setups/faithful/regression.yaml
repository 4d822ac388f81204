# The MOLA paper's ensembles as it states them.
# docs/reference/settings.md gives the source of each setting.
params:
  decay: 0  # the paper mentions none
  initial_weights: nguyen-widrow
methods:  # calibrated on Table 1
  mola: {virtual_inputs: training-set, noise: 0.03}  # section 1
  bagging: {epochs: 10}
  adaboost-r2: {epochs: 5}  # as section 3 trains MOLA's networks
