# The thesis's clusterers as it states them.
# docs/reference/settings.md gives the source of each setting.
scaling: none
params:
  rate: 0.01                # 3.4.2
  epochs: 300               # 8.4.3.2
  training: online          # appendix D
  winner: unit-determinant  # changed from appendix D's norm
  first_clusters: random    # 8.3.2
  breeding: tensors         # 8.3.2
  half_of: data             # 8.2.3.2
  merge: neuron             # Figure 8.1
  final_labels: partition   # 8.2.1
methods:
  recursive-hon: {max_order: 7, spheres_below: 0}  # 8.3.3: orders rise with every recursion
