# How the report sets out figures.csv. The keys are described in docs/reference/published.md.

chapters:
  "2":
    title: "Chapter 2: where a self-organising map fails"
    opening: >-
      A self-organising map (SOM) clusters data with a few neurons. Each row pulls its nearest neuron
      towards itself, so the clusters come out round. The thesis shows on four toy problems that this
      fails when clusters are long or close together, which is its reason for chapter 8. We add
      k-means as a control.
  "3":
    title: "Chapter 3: problems and parameters"
    opening: >-
      This chapter has no method of its own. It lists the thesis's data sets for curve fitting,
      classification and clustering, and the parameters of its experiments. Half of a data set trains
      a classifier, a quarter decides when training stops, and a quarter tests it. The tables check
      that we ran with the printed sizes and values.
  "4":
    title: "Chapter 4: the recursive classifier"
    opening: >-
      In recursive pattern based hybrid supervised learning (RPHS), a genetic algorithm evolves a
      network that gets some training rows right. Gradient descent refines it on those rows, and the
      search starts again on the rest. A new row goes to the network that kept its nearest training
      row. The main rival is constructive backpropagation (CBP), which grows one network a unit at a
      time. The chapter also fits curves with the same recursion.
  "5":
    title: "Chapter 5: recursion over clusters"
    opening: >-
      Recursive supervised learning with clustering and combinatorial optimisation (RSL-CC) first
      clusters the rows of each class. A genetic algorithm then chooses clusters that one network can
      learn together, and starts again on the rest. There are far fewer clusters than rows, so the
      thesis expects this to be faster than chapter 4's recursion.
  "6":
    title: "Chapter 6: parallel recursion"
    opening: >-
      The parallel form (P-RPHS) of chapter 4's classifier runs several genetic searches in each
      recursion, one on each processor. Together they learn more rows, so fewer are left for the next
      recursion. Where several networks kept a new row's nearest training row, they vote.
  "7":
    title: "Chapter 7: recursion within each class"
    opening: >-
      Output Parallelism (OP) divides a problem by its classes, and trains a module to recognise each
      class or group of classes. This chapter's method, OP-RPHS, trains each module with chapter 4's
      recursion, to show that the recursion can improve another learner. The full partition has one
      module for each class.
  "8":
    title: "Chapter 8: recursive clustering"
    opening: >-
      A genetic algorithm clusters the rows, and the half that lie farthest from another cluster are
      kept. A local method refines those clusters, the search starts again on the other half, and each
      new cluster joins its nearest earlier one. The local method is a self-organising map (SOM), whose
      clusters are round, or higher-order neurons (HON), whose clusters can have other shapes.
  mola:
    title: "The paper: observational learning with modular networks"
    paper: mola
    opening: >-
      The observational learning algorithm (OLA) trains several networks on resampled data, and on
      virtual rows: noisy copies of the inputs, which the networks label together. Its modular form
      (MOLA) gives each network one cluster of the data instead, and weighs its prediction by the
      nearness of that cluster. The rivals are bagging, which averages networks, and boosting
      (AdaBoost.R2), which trains each on the errors of those before it.

tables:
  "2.2":
    title: Patterns that a SOM misassigns on four toy problems
    chapter: "2"
    experiments: [toy-clusters]
    rows: dataset
    datasets: [toy-a, toy-b, toy-c, toy-d]
    methods: [som]
    controls: [kmeans]
    metrics: [misassigned]
    note: >-
      A and B have spherical clusters; A and C have clusters far apart. The thesis's own points
      are unpublished, so the counts cannot be compared.
  "3.1":
    title: The curve-fitting problems
    chapter: "3"
    experiments: [curves]
    rows: metric
    facts_from: least-squares
    datasets: &curves [enso, gauss1, hahn1]
    metrics: [coefficients, n_train, n_test, n_validation, p_global]
    note: >-
      The chance of the global basin depends on search bounds that the thesis does not give, so
      only its order across the problems can be compared.
  "3.2":
    title: The classification problems
    chapter: "3"
    experiments: &uci [segmentation, vowel, letter, spam, pendigits]
    rows: metric
    datasets: *uci
    facts_from: 1nn
    metrics: [n_train, n_test, n_validation, inputs, classes]
    note: Sizes are means over the folds. Constant inputs are not counted.
  "3.3":
    title: Parameters of the recursive classifiers
    chapter: "3"
    experiments: [vowel, segmentation, letter, spam, two-spiral]
    rows: metric
    parameters_of: rphs-gad
    metrics:
      [crossover, mutation, tolerance, population, learning_rate, generalization_loss,
       stagnation_epochs, neighbours]
    note: Ours are the parameters that RPHS-GAD ran with.
  "4.1":
    title: Accuracy of curve fitting
    chapter: "4"
    experiments: [curves]
    datasets: *curves
    methods: [li, php, rphs-curve]
    controls: [least-squares, rphs-least-squares, noise-ceiling]
    metrics: [accuracy, accuracy_variance]
    note: >-
      The thesis does not define a curve's accuracy. Ours is the share of test points within 2σ
      of the fit, so only the order of the methods can be compared. Most of the points are simulated.
  "4.2":
    title: Training time and test error of RPHS and its rivals
    chapter: "4"
    experiments: &chapter-4 [segmentation, vowel, letter, spam, two-spiral]
    datasets: [segmentation, vowel, letter, spam, two-spiral, two-spiral-split]
    methods:
      [cbp, multisieving, op, op-pd, tss, rphs-gand, rphs-gad, rphs-mcgnd, rphs-mcgd,
       rphs-separation]
    details: [[rphs-mcgd, recursions]]
    copied: [op, op-pd, tss]
    controls: &controls [1nn, rphs-stepwise]
    metrics: [train_seconds, error_pct]
    note: &spirals >-
      The thesis describes two forms of TWO-SPIRAL and prints one column, so both are shown without
      a verdict. The page of printed errors treats them as two interpretations.
  "4.3":
    title: Test error on GLASS as recursions are forced
    chapter: "4"
    experiments: [glass]
    datasets: [glass]
    methods: [cbp, rphs-stepwise, rphs-2-recursions, rphs-3-recursions, op]
    controls: [1nn, rphs-mcgd]
    metrics: [error_pct]
    note: >-
      The printed "RPHS" stops by the rule of Figure 4.6 (section 4.4.4), which is our RPHS-stepwise.
  "5.1":
    title: Training time and test error of RSL-CC and its rivals
    chapter: "5"
    experiments: [vowel, letter, two-spiral]
    datasets: [vowel, letter, two-spiral, two-spiral-split]
    methods: [cbp, multisieving, op, op-pd, rphs-mcgd, rphs-gad, single-clustering, rsl-cc]
    details: [[rsl-cc, clusters], [rsl-cc, recursions]]
    copied: [op, op-pd]
    controls: *controls
    metrics: [train_seconds, error_pct]
    note: *spirals
  "6.1": &p-rphs
    title: P-RPHS on SEGMENTATION
    chapter: "6"
    experiments: [segmentation]
    datasets: [segmentation]
    methods: [cbp, rphs-mcgd, p-rphs-2, p-rphs-3, p-rphs-4, p-rphs-5]
    controls: *controls
    metrics: [train_seconds, error_pct, recursions, hidden_units]
  "6.2": {<<: *p-rphs, title: P-RPHS on VOWEL, experiments: [vowel], datasets: [vowel]}
  "6.3": {<<: *p-rphs, title: P-RPHS on LETTER, experiments: [letter], datasets: [letter]}
  "6.4": {<<: *p-rphs, title: P-RPHS on SPAM, experiments: [spam], datasets: [spam]}
  "6.5": {<<: *p-rphs, title: P-RPHS on PENDIGITS, experiments: [pendigits], datasets: [pendigits]}
  "6.6":
    title: P-RPHS on LETTER, with and without voting
    chapter: "6"
    experiments: [letter]
    datasets: [letter]
    methods: [p-rphs-2, p-rphs-3, p-rphs-4, p-rphs-5]
    controls: [1nn]
    metrics: [error_pct, unvoted_error_pct, unvoted_predict_seconds, predict_seconds]
    note: >-
      Columns are with voting unless they say otherwise. Response times are the ensemble's own,
      for the whole test set.
  "7.1": &op-rphs
    title: OP-RPHS on PENDIGITS
    chapter: "7"
    experiments: [pendigits]
    datasets: [pendigits]
    methods: [cbp, op, rphs-mcgd, op-rphs-22222, op-rphs-1111222, op-rphs]
    controls: *controls
    metrics: [train_seconds, parallel_seconds, hidden_units, accuracy]
    note: >-
      Parallel time is that of the slowest module. OP-RPHS without a list is the full partition; where
      it is guarded, each module has its own guard.
  "7.2":
    <<: *op-rphs
    title: OP-RPHS on SEGMENTATION
    experiments: [segmentation]
    datasets: [segmentation]
    methods: [cbp, op, rphs-mcgd, op-rphs-223, op-rphs-11122, op-rphs]
  "7.3":
    <<: *op-rphs
    title: OP-RPHS on VOWEL
    experiments: [vowel]
    datasets: [vowel]
    methods: [cbp, op, rphs-mcgd, op-rphs-22223, op-rphs-11111222, op-rphs]
  "8.1":
    title: Misassigned patterns in clustering
    chapter: "8"
    experiments: [clustering]
    datasets: [iris, wine, glass]
    methods: [hon-2, hon-3, som, consensus, esom, ehon, recursive-som, recursive-hon]
    controls: [kmeans]
    metrics: [misassigned, partitions]
    note: >-
      Our interpretation of the HON rule was chosen with these three sets in view, so the errors of the
      methods built on it are optimistic. Consensus is the thesis's ensemble clustering.
  mola-1:
    name: MOLA Table 1
    title: Test error on the artificial data, SINE-CLUSTERS
    chapter: mola
    experiments: [mola-artificial]
    datasets: [sine-clusters]
    methods: [mola, ola-4, ola-15, ola-25, bagging-4, bagging-15, bagging-25, adaboost-r2]
    controls: &equal-epochs [bagging-25-20-epochs, adaboost-r2-20-epochs]
    metrics: &mola [networks, mse, p_mola_better]
    tested_method: mola
    note: >-
      The paper prints these errors times 100, and calls AdaBoost.R2 boosting. A small p-value
      favours MOLA; ours is paired.
  mola-2:
    name: MOLA Table 2
    title: Test error on BOSTON and OZONE
    chapter: mola
    experiments: [mola-real]
    datasets: [boston, ozone]
    methods: [mola, bagging-25, adaboost-r2]
    controls: *equal-epochs
    metrics: *mola
    tested_method: mola
    note: >-
      The printed errors are read as raw units. Each of our runs draws a new split. A small p-value
      favours MOLA; ours is paired and corrected for overlap.

# The ranks of chapter 4: Table 4.2's problems, and every method that ran on them all.
ranking:
  experiments: *chapter-4
  datasets: [segmentation, vowel, letter, spam, two-spiral-split]

# Rows of a table that are no method. Every run records the column for its own test set.
recorded_rows:
  noise-ceiling: {label: The true curve, column: noise_ceiling}

# The tables give no verdict on these data sets: our data or our metric may not be the thesis's.
not_comparable: [toy-a, toy-b, toy-c, toy-d, two-spiral, two-spiral-split, enso, gauss1, hahn1]

# Their printed sds are far below the spread between splits, so all runs probably shared one split.
one_split: [boston, ozone]

# The thesis prints one column for both forms, so its printed values stand for either.
printed_as: {two-spiral-split: two-spiral}

# These printed errors were in view when the faithful setup was chosen, so they count as no match.
calibration:
  - {methods: [cbp, rphs-mcgd], datasets: [vowel, segmentation, spam, two-spiral, glass, letter]}
  - {methods: [op], datasets: [vowel, segmentation, glass, letter]}
  - {methods: [op-pd], datasets: [vowel, segmentation, letter]}
  - {methods: [multisieving], datasets: [vowel, segmentation, spam, two-spiral, letter]}
  - {methods: [single-clustering, rsl-cc], datasets: [vowel, two-spiral]}
  - {methods: [rsl-cc, rphs-separation], datasets: [letter]}
  - {methods: [rphs-gad, p-rphs-3, op-rphs], datasets: [vowel]}
  - {methods: [tss], datasets: [two-spiral]}
  - {methods: [rphs-mcgd], datasets: [pendigits]}
  - {methods: [som, hon-2, hon-3], datasets: [iris, wine, glass]}
  - {methods: [mola, bagging-4, bagging-15, bagging-25, adaboost-r2], datasets: [sine-clusters]}
  - {methods: [mola], datasets: [boston, ozone]}

metrics:
  error_pct: {label: Error (%), judged_as: error, spread: true}
  unvoted_error_pct: {label: "Error (%), no voting", judged_as: error, spread: true}
  accuracy: {label: Accuracy, judged_as: accuracy, spread: true}
  misassigned: {label: Misassigned, judged_as: count, spread: true}
  mse: {label: Mean squared error, judged_as: error, spread: true}
  accuracy_variance: {label: Variance, statistic: variance, of: accuracy}
  p_mola_better: {label: p-value for MOLA, statistic: p-value, of: mse}
  train_rmse_over_sigma: {label: Training error}
  evaluations_to_fit: {label: Evaluations}

  train_seconds: {label: Time (s), judged_as: order, counted_by: passes}
  parallel_seconds: {label: Parallel time (s), judged_as: order}
  predict_seconds: {label: Response (s), judged_as: order, column: unguarded_predict_seconds}
  unvoted_predict_seconds:
    {label: "Response (s), no voting", judged_as: order, column: unguarded_unvoted_predict_seconds}
  recursions: {label: Recursions, judged_as: order}
  hidden_units: {label: Hidden units, judged_as: order}
  clusters: {label: Clusters, judged_as: order}
  partitions: {label: Partitions, judged_as: order}
  networks: {label: Networks, judged_as: order}
  p_global: {label: Chance of the global basin, judged_as: order}

  coefficients: {label: Coefficients, judged_as: exact}
  n_train: {label: Training patterns, judged_as: exact}
  n_test: {label: Test patterns, judged_as: exact}
  n_validation: {label: Validation patterns, judged_as: exact}
  inputs: {label: Inputs, judged_as: exact}
  classes: {label: Classes, judged_as: exact}
  crossover: {label: Crossover probability, judged_as: exact}
  mutation: {label: Mutation probability, judged_as: exact}
  tolerance: {label: Learning tolerance ξ, judged_as: exact}
  population: {label: Population size, judged_as: exact}
  learning_rate: {label: Learning rate, judged_as: exact}
  generalization_loss: {label: Generalisation loss threshold, judged_as: exact}
  stagnation_epochs: {label: Stagnant epochs before a new unit, judged_as: exact}
  neighbours: {label: Neighbours in the distributor, judged_as: exact}
