# The nearest thing to the thesis's classifiers that works.
# docs/reference/settings.md gives each reason.
scaling: none                # silent
params:
  centre: false              # silent: raw inputs stay raw

  optimizer: gd              # stated, with Table 3.3's rate and stopping, which are the defaults
  flat_spot: 0               # stated
  batch_size: 128            # silent
  activation: logistic       # silent
  direct_connections: false  # silent
  initial_range: 0.05        # silent
  min_gain: 1e-05            # silent
  max_epochs: 2000           # silent

  gene_range: 1              # silent
  learnt: lead               # changed: the printed test is `norm`
  fitness: count             # changed: the printed fitness is `squared-error`
  sample: null               # stated: every pattern
  all_outputs: true          # stated (Algorithm 4.1)
  guard: false               # stated
  none_output: false         # stated (section 7.3)
  ties: random               # stated (Algorithm 6.3)
methods:
  # Silent settings, changed for the methods that do not learn with those above.
  op: {new_units: nguyen-widrow}
  op-pd: {min_batches: 16}
  single-clustering: {new_units: nguyen-widrow, min_gain: 0.0001}
  multisieving: {batch_size: 64, retry_range: 5}
  rsl-cc: {trial_epochs: 5}
