# What the overview and the experiments' pages show, besides the papers' tables and claims.
# docs/reference/published.md describes the keys.

# The front page draws the recursion from this method's first run in the faithful setup.
example: {dataset: two-spiral, method: rphs-mcgd}

# The experiment on which general claims are tested again, without the papers' own data sets.
suite: suite

# A draw is set aside when one of these methods does little better than guess.
baselines:
  [cbp, multisieving, op, op-pd, tss, single-clustering, li, php, som, esom, hon-2, hon-3, ehon,
   consensus, ola-4, bagging-4, bagging-25, adaboost-r2, bagging-25-20-epochs, adaboost-r2-20-epochs]
# Here the printed baseline is no better than guessing either, so such a draw counts.
printed_at_chance:
  two-spiral: [cbp]
  two-spiral-split: [cbp]
  glass: [hon-2, hon-3]

# The draws use only some rows of these data sets, so their errors are not the printed ones.
sampled_in_draws: [letter]

# These were fixed before any run, so each has a Holm's correction of its own.
suite_questions:
  - title: Does RPHS beat CBP, OP or 1-NN in general?
    method: rphs-mcgd
    against: [cbp, op, 1nn]
  - title: Does RPHS-plus beat today's methods?
    method: rphs-plus
    against: &peers [catboost, lightgbm-tuned, lightgbm, gradient-boosting, extra-trees, svm, mlp]
  - title: Does RPHS-kernel beat today's methods?
    method: rphs-kernel
    against: *peers
  - title: Does RPHS-plus beat its parts?
    method: rphs-plus
    against: [rphs-kernel, learned-distributor]
suite_notes:  # by experiment; each follows the finding over all of its data sets
  suite: >-
    These data sets were in view while we built RPHS-kernel and RPHS-plus, which favours those two.
    Of their rivals, only the SVM and the tuned LightGBM search for their settings.
  modern: >-
    These data sets were in view while we built RPHS-kernel and RPHS-plus, which favours those two.
    Of their rivals, only the SVM searches for its settings.
  real-tables: >-
    No default of RPHS-kernel or RPHS-plus was chosen on these tables, though early sketches of both
    were tried on them.

# The comparison that starts the page "Beyond the thesis". It takes both tasks together.
held_out:
  title: Do our learners beat boosted trees on real tables?
  experiment: real-tables
  methods: [rphs-plus, rphs-kernel]
  against: [catboost, lightgbm-tuned]

training:
  title: Why were the printed errors so high?
  note: >-
    The test error (%) of CBP, the thesis's baseline. Each change takes one
    setting from the faithful setup to its strengthened value, and has fewer runs than the setups.
  experiment: cbp-training
  method: cbp
  datasets: [segmentation, vowel, spam, glass, letter, pendigits]

distributor:
  title: How much of RPHS's gain is its distributor's?
  note: >-
    RPHS sends a pattern to the subnetwork of its nearest training pattern. 1-NN simply takes that
    neighbour's class. The errors (%) are without the guard.
  claim: rphs-beats-its-distributor
  methods: [cbp, rphs-mcgd, 1nn]

speakers:
  title: Does VOWEL carry over to new speakers?
  note: >-
    Each speaker says each vowel several times, so a split by row tests on voices that were heard in
    training. A split by speaker does not. The test errors (%) are of the strengthened setup,
    without the guard.
  dataset: vowel
  experiments: {Split by row: vowel, Split by speaker: vowel-by-speaker}

# The chapter whose page shows the ranks of the classifiers across data sets.
ranks_chapter: "4"

# The kinds of figure that an experiment draws, and the chapter whose page also shows each.
# An experiment that is not listed draws those under `default`.
figures:
  default: &errors
    errors: {}
  segmentation: &classifiers
    <<: *errors
    training-curves:
      chapter: "4"
      citation: After the thesis's Figure 4.9.
      methods: [cbp, rphs-mcgd, rsl-cc, multisieving]
  letter: *classifiers
  spam: *classifiers
  vowel:
    <<: *classifiers
    decomposition:
      chapter: "5"
      citation: After the thesis's Figure 5.2.
      methods: &subsets [rphs-mcgd, multisieving, rsl-cc]
  two-spiral:
    <<: *classifiers
    regions:
      chapter: "4"
      citation: After the thesis's Figures 1.2, 4.10 and 5.3.
      methods: *subsets
  population:
    grid: {chapter: "4", citation: After the thesis's Figure 4.8., name: population}
  tolerance:
    grid: {}
  curves:
    <<: *errors
    fitted-curves: {chapter: "4"}
    curve-training: {chapter: "4", citation: After the thesis's Figure 4.9.}
  clustering: &clusterers
    <<: *errors
    clustering-data: {chapter: "3", citation: After the thesis's Figure 3.3.}
    clusters: {chapter: "8", citation: After the thesis's Figure 8.4.}
    partitions: {chapter: "8", citation: After the thesis's Figures 8.5 to 8.8.}
  toy-clusters:
    <<: *clusterers
    clustering-data: {chapter: "2", citation: After the thesis's Figure 2.5.}
    neuron-shapes: {chapter: "8", citation: After the thesis's Figure D.1.}
  mola-artificial:
    <<: *errors
    surface:
      chapter: mola
      citation: After the MOLA paper's Figures 3 and 4.
      methods: &ensembles [mola, bagging-25, adaboost-r2]
  mola-real:
    <<: *errors
    predictions: {chapter: mola, methods: *ensembles}
  modern: &beyond
    <<: *errors
    cost: {}
    ranks: {}
  suite: *beyond
  real-tables: *beyond
