# The papers' claims, in their authors' sense and over the methods and data sets that they cover.
# The keys are described in docs/own-claims.md, and the tests in docs/reference/verdicts.md.
# The guard is ours, so a guarded method is always judged by its unguarded values.

rphs-beats-cbp:
  statement: All the RPHS algorithms generalise better than CBP.
  source: thesis 4.4.3
  note: The faithful setup was chosen with these printed errors in view.
  experiments: &classifiers [segmentation, vowel, letter, spam, pendigits, two-spiral, glass]
  general: true
  readings: &both [unguarded, guarded]
  over: average
  for_each: [method]
  compare:
    - methods: &variants [rphs-gand, rphs-gad, rphs-mcgnd, rphs-mcgd, rphs-separation]
      against: [cbp]
      datasets: &chapter-4 [segmentation, vowel, letter, spam, two-spiral-split]

classification-gain-on-average:
  statement: Recursive training improves generalisation by 40% on the classification problems.
  source: thesis summary
  note: >-
    The thesis does not say how it reckons this. We take the mean fall in error from CBP to
    RPHS-MCGD, which its tables bear out. We leave out GLASS, because the thesis chose it as a case
    in which RPHS should not gain.
  experiments: *classifiers
  general: true
  readings: *both
  fall_pct: 40
  margin: 5  # a round number
  over: average
  compare:
    - methods: [rphs-mcgd]
      against: [cbp]
      datasets: [segmentation, vowel, letter, spam, pendigits, two-spiral-split]

classification-gain-at-best:
  statement: RPHS improves on CBP by up to 60%.
  source: thesis 4.5
  experiments: *classifiers
  readings: *both
  fall_pct: 60
  margin: 5
  over: best
  compare:
    - {methods: *variants, against: [cbp], datasets: *chapter-4}

rphs-beats-multisieving:
  statement: All the RPHS algorithms generalise better than Multisieving.
  source: thesis 4.4.3
  experiments: *classifiers
  general: true
  readings: *both
  over: average
  for_each: [method]
  compare:
    - {methods: *variants, against: [multisieving], datasets: *chapter-4}

rphs-beats-tss:
  statement: All the RPHS algorithms generalise better than TSS on TWO-SPIRAL.
  source: thesis 4.4.3
  note: >-
    Section 3.3.1.2 makes this comparison on the fixed TWO-SPIRAL, where 1-NN cannot miss. That
    form decides no other claim.
  experiments: *classifiers
  readings: *both
  compare:
    - {methods: *variants, against: [tss], datasets: [two-spiral]}

rphs-beats-op:
  statement: RPHS with decomposed validation data generalises better than Output Parallelism.
  source: thesis 4.4.3
  note: &copied The printed errors of OP were taken from another paper (footnote 7).
  experiments: *classifiers
  general: true
  readings: *both
  over: average
  for_each: [against]
  compare:
    - {methods: &decomposed [rphs-gad, rphs-mcgd], against: [op], datasets: [vowel, letter]}
    - {methods: *decomposed, against: [op-pd], datasets: [segmentation, vowel, letter]}

gain-over-op-at-best:
  statement: RPHS improves on Output Parallelism by up to 40%.
  source: thesis 4.5
  note: *copied
  experiments: *classifiers
  readings: *both
  fall_pct: 40
  margin: 5
  over: best
  compare:
    - {methods: *variants, against: [op], datasets: [vowel, letter]}

validation-decomposition-helps:
  statement: Giving each subnetwork its own validation patterns improves generalisation.
  source: thesis 4.3.3, 4.4.3
  experiments: *classifiers
  general: true
  readings: [unguarded]
  over: average
  compare:
    - {methods: [rphs-gad], against: [rphs-gand], datasets: *chapter-4}
    - {methods: [rphs-mcgd], against: [rphs-mcgnd], datasets: *chapter-4}

separation-is-most-accurate:
  statement: RPHS with the separation criterion generalises best, if only marginally.
  source: thesis 4.4.3
  experiments: *classifiers
  general: true
  readings: [unguarded]
  over: average
  for_each: [against]
  compare:
    - methods: [rphs-separation]
      against: [rphs-gand, rphs-gad, rphs-mcgnd, rphs-mcgd]
      datasets: *chapter-4

fewer-recursions-than-classes:
  statement: On average, RPHS needs fewer recursions than the problem has classes.
  source: thesis 4.4.3
  experiments: *classifiers
  general: true
  over: average
  compare:
    - {methods: [rphs-mcgd], against_fact: classes, datasets: *chapter-4, metric: recursions}

mcg-is-faster:
  statement: The minimal coded GA reduces the training time of RPHS.
  source: thesis 4.4.3
  experiments: *classifiers
  general: true
  readings: [unguarded]
  ratio: 1
  beside: train_seconds
  over: average
  compare:
    - {methods: [rphs-mcgd], against: [rphs-gad], datasets: *chapter-4, metric: passes}
    - {methods: [rphs-mcgnd], against: [rphs-gand], datasets: *chapter-4, metric: passes}

mcg-is-faster-than-op:
  statement: RPHS with the minimal coded GA trains faster than Output Parallelism.
  source: thesis 4.4.3
  experiments: *classifiers
  general: true
  readings: [unguarded]
  ratio: 1
  beside: train_seconds
  over: average
  compare:
    - &against-op
      methods: [rphs-mcgnd, rphs-mcgd]
      against: [op]
      datasets: [vowel, letter]
      metric: weighted_passes
    - {<<: *against-op, against: [op-pd], datasets: [segmentation, vowel, letter]}

mcg-costs-accuracy:
  statement: The minimal coded GA costs RPHS a little accuracy.
  source: thesis 4.4.3
  note: >-
    Tested with decomposed validation data, as in the thesis's own comparison. Without it, Table 4.2
    shows no such cost.
  experiments: *classifiers
  general: true
  readings: [unguarded]
  over: average
  compare:
    - {methods: [rphs-mcgd], against: [rphs-gad], datasets: *chapter-4, expect: higher}

cbp-is-fastest:
  statement: CBP has the shortest training time of all the classifiers.
  source: thesis 4.4.3
  note: A pass of CBP is weighted by the one unit that it trains, which favours the claim.
  experiments: *classifiers
  general: true
  readings: [unguarded]
  ratio: 1
  beside: train_seconds
  over: average
  for_each: [against]
  compare:
    - &cbp-passes
      methods: [cbp]
      against: [multisieving, rphs-gand, rphs-gad, rphs-mcgnd, rphs-mcgd, rphs-separation]
      datasets: *chapter-4
      metric: weighted_passes
    - {<<: *cbp-passes, against: [op], datasets: [vowel, letter]}
    - {<<: *cbp-passes, against: [op-pd], datasets: [segmentation, vowel, letter]}

separation-is-slow:
  statement: The separation criterion makes RPHS train several times as long.
  source: thesis 4.4.3
  note: >-
    We read “several” as at least two. The thesis blames a matrix inverse, which is no pass through a
    network, so this claim alone is judged by seconds. They depend on how each step is programmed.
  experiments: *classifiers
  general: true
  readings: [unguarded]
  ratio: 2
  beside: weighted_passes
  over: average
  compare:
    - methods: [rphs-separation]
      against: [rphs-gand, rphs-gad, rphs-mcgnd, rphs-mcgd]
      datasets: *chapter-4
      metric: train_seconds
      expect: higher

rphs-lower-training-error:
  statement: RPHS reaches a lower training error than CBP.
  source: thesis 4.4.1, Figure 4.9
  note: We count the training patterns that the finished model misclassifies.
  experiments: *classifiers
  general: true
  readings: [unguarded]
  over: average
  compare:
    - methods: [rphs-mcgd]
      against: [cbp]
      datasets: [segmentation, vowel, letter, spam]
      metric: train_error_pct

rphs-subsets-are-separable:
  statement: On TWO-SPIRAL, the classes are more separable in RPHS's subsets than in Multisieving's.
  source: thesis 4.4.2, Figure 4.10
  note: >-
    The thesis judges by eye. We count the training patterns that a straight line, fitted to each
    subset, puts on the wrong side.
  experiments: *classifiers
  readings: [unguarded]
  compare:
    - methods: [rphs-mcgd]
      against: [multisieving]
      datasets: [two-spiral-split]
      metric: subset_linear_error_pct

population-hardly-matters:
  statement: From 5 to 30 chromosomes, the population's size plays no big role in accuracy.
  source: thesis 4.3.7
  experiments: [population]
  readings: [unguarded]
  over: average
  compare:
    - methods:
        - rphs-mcgd [population=5]
        - rphs-mcgd [population=10]
        - rphs-mcgd [population=15]
        - rphs-mcgd [population=20]
        - rphs-mcgd [population=25]
      against: ["rphs-mcgd [population=30]"]
      datasets: [segmentation, vowel, spam]
      expect: no effect

# Tested apart, since halving and doubling would cancel in an average.
tolerance-does-not-matter:
  statement: The learning tolerance ξ does not affect the performance of RPHS.
  source: thesis 4.2.2, footnote 4
  experiments: [tolerance]
  readings: [unguarded]
  over: average
  for_each: [method]
  compare:
    - methods: ["rphs-mcgd [tolerance=0.05]", "rphs-mcgd [tolerance=0.2]"]
      against: ["rphs-mcgd [tolerance=0.1]"]
      datasets: [segmentation, vowel, spam]
      expect: no effect

rphs-never-worse:
  statement: At worst, RPHS generalises as well as its base learner.
  source: thesis 4.3.5, Theorem 4.3
  note: >-
    A claim of the worst case, so no data set may fail it. It is tested with the stopping rule of
    Figure 4.6, which the theorem assumes.
  experiments: *classifiers
  general: true
  compare:
    - methods: [rphs-stepwise]
      against: [cbp]
      datasets: [segmentation, vowel, spam, pendigits, two-spiral-split, glass]
      expect: no worse

forced-recursions-hurt:
  statement: On GLASS, the error increases with the number of recursions.
  source: thesis 4.4.4
  note: The effect is the rise for each further recursion, from CBP's one to three.
  experiments: *classifiers
  readings: [unguarded]
  over: average
  compare:
    - {methods: [rphs-2-recursions], against: [cbp], datasets: [glass], expect: higher}
    - {methods: [rphs-3-recursions], against: [rphs-2-recursions], datasets: [glass], expect: higher}

rphs-beats-li-and-php: &curves
  statement: RPHS fits curves more accurately than LI and PHP.
  source: thesis 4.4.3, Table 4.1
  note: The thesis does not define a curve's accuracy, so its effect may not be on our scale.
  experiments: [curves]
  over: average
  for_each: [against]
  compare:
    - &fits
      methods: [rphs-curve]
      against: [li, php]
      datasets: [enso, gauss1, hahn1]
      metric: accuracy
      expect: higher

curves-lower-training-error:
  <<: *curves
  statement: On curves, RPHS reaches a lower training error than LI and PHP.
  source: thesis 4.4.1
  note: ""
  ratio: 1
  compare:
    - {<<: *fits, metric: train_rmse_over_sigma, expect: lower}

curves-fewer-epochs:
  <<: *curves
  statement: On GAUSS and HAHN, RPHS needs fewer epochs than LI and PHP.
  source: thesis 4.4.1
  note: We count evaluations of the formula, as the methods' epochs differ in cost, and accept any gain.
  ratio: 1
  compare:
    - {<<: *fits, datasets: [gauss1, hahn1], metric: evaluations_to_fit, expect: lower}

rsl-cc-never-worse:
  statement: At worst, RSL-CC generalises as well as its base learner.
  source: thesis 5.3.1, Theorem 5.2
  experiments: *classifiers
  general: true
  readings: *both
  compare:
    - methods: [rsl-cc]
      against: [cbp]
      datasets: &chapter-5 [vowel, letter, two-spiral-split]
      expect: no worse

rsl-cc-as-accurate:
  statement: The error of RSL-CC is comparable to that of RPHS.
  source: thesis 5.4
  experiments: *classifiers
  general: true
  readings: [unguarded]
  over: average
  compare:
    - {methods: [rsl-cc], against: *decomposed, datasets: *chapter-5, expect: no worse}

rsl-cc-beats-single-clustering:
  statement: RSL-CC generalises better than single clustering.
  source: thesis 3.3.3, 5.4
  experiments: *classifiers
  general: true
  readings: [unguarded]
  over: average
  compare:
    - {methods: [rsl-cc], against: [single-clustering], datasets: [vowel, two-spiral-split]}

rsl-cc-is-faster:
  statement: RSL-CC trains faster than RPHS-GAD.
  source: thesis 5.4
  note: The thesis says “much” faster. We accept any gain.
  experiments: *classifiers
  general: true
  readings: [unguarded]
  ratio: 1
  beside: train_seconds
  over: average
  compare:
    - {methods: [rsl-cc], against: [rphs-gad], datasets: *chapter-5, metric: weighted_passes}

rsl-cc-needs-fewer-recursions:
  statement: RSL-CC generally needs fewer recursions than RPHS.
  source: thesis 5.3.3
  experiments: *classifiers
  general: true
  over: average
  compare:
    - {methods: [rsl-cc], against: [rphs-mcgd], datasets: *chapter-5, metric: recursions}

processors-help:
  statement: P-RPHS is a general improvement on RPHS in generalisation.
  source: thesis 6.4
  experiments: *classifiers
  general: true
  readings: [unguarded]
  over: average
  compare:
    - &chapter-6
      methods: &parallel [p-rphs-2, p-rphs-3, p-rphs-4, p-rphs-5]
      against: [rphs-mcgd]
      datasets: [segmentation, vowel, letter, spam, pendigits]

p-rphs-needs-fewer-recursions:
  statement: P-RPHS completes its training in fewer recursions than RPHS.
  source: thesis 6.1
  experiments: *classifiers
  general: true
  over: average
  compare:
    - {<<: *chapter-6, metric: recursions}

p-rphs-is-faster:
  statement: With its processors running in parallel, P-RPHS trains in less time than RPHS.
  source: thesis 6.1, 6.4
  note: Each recursion counts its slowest processor. The thesis prints only the times in series.
  experiments: *classifiers
  general: true
  readings: [unguarded]
  ratio: 1
  beside: parallel_seconds
  over: average
  compare:
    - {<<: *chapter-6, metric: parallel_weighted_passes}

voting-helps:
  statement: On LETTER, voting plays a very significant part in the accuracy of P-RPHS.
  source: thesis 6.3.2
  note: The draws train three processors on a sample of 600 of LETTER's rows, to save time.
  experiments: *classifiers
  readings: [unguarded]
  over: average
  compare:
    - {methods: *parallel, against_metric: unvoted_error_pct, datasets: [letter]}

op-rphs-beats-op:
  statement: OP-RPHS with the full partition is more accurate than Output Parallelism.
  source: thesis 7.3
  experiments: *classifiers
  general: true
  readings: *both
  over: average
  compare:
    - {methods: [op-rphs], against: [op], datasets: &chapter-7 [pendigits, segmentation, vowel]}

op-rphs-beats-rphs:
  statement: OP-RPHS with the full partition is more accurate than RPHS.
  source: thesis 7.3
  experiments: *classifiers
  general: true
  readings: [unguarded]
  over: average
  compare:
    - {methods: [op-rphs], against: [rphs-mcgd], datasets: *chapter-7}

full-partition-is-best:
  statement: The full partition is the most accurate way to divide the outputs of OP-RPHS.
  source: thesis 7.3
  experiments: *classifiers
  readings: [unguarded]
  over: average
  compare:
    - {methods: [op-rphs], against: [op-rphs-22222, op-rphs-1111222], datasets: [pendigits]}
    - {methods: [op-rphs], against: [op-rphs-223, op-rphs-11122], datasets: [segmentation]}
    - {methods: [op-rphs], against: [op-rphs-22223, op-rphs-11111222], datasets: [vowel]}

op-rphs-is-faster-in-parallel:
  statement: OP-RPHS has a shorter parallel training time than Output Parallelism and RPHS.
  source: thesis 7.3
  experiments: *classifiers
  general: true
  readings: [unguarded]
  ratio: 1
  beside: parallel_seconds
  over: average
  for_each: [against]
  compare:
    - methods: [op-rphs]
      against: [op, rphs-mcgd]
      datasets: *chapter-7
      metric: parallel_weighted_passes

recursion-helps-on-toy-data:
  statement: On the toy problems B and D, recursion reduces the patterns that the SOM misassigns.
  source: thesis 8.4.2
  note: The thesis's own points are unpublished, so ours are generated from its description.
  experiments: [toy-clusters]
  compare:
    - {methods: [recursive-som], against: [som], datasets: [toy-b, toy-d], metric: misassigned}

recursion-improves-som:
  statement: Recursive single-order clustering improves on the SOM.
  source: thesis 8.4.3.2
  experiments: [clustering]
  over: average
  compare:
    - &som
      {methods: [recursive-som], against: [som], datasets: [iris, wine, glass], metric: misassigned}

recursion-improves-esom:
  statement: Recursive single-order clustering improves on the eSOM.
  source: thesis 8.4.3.2
  experiments: [clustering]
  over: average
  compare:
    - {<<: *som, against: [esom]}

recursion-improves-hon:
  statement: Recursive multi-order clustering improves on the HONs.
  source: thesis 8.4.3.2
  experiments: [clustering]
  over: average
  for_each: [against]
  compare:
    - {<<: *som, methods: [recursive-hon], against: [hon-2, hon-3]}

recursion-improves-ehon:
  statement: Recursive multi-order clustering improves on the eHON.
  source: thesis 8.4.3.2
  experiments: [clustering]
  over: average
  compare:
    - {<<: *som, methods: [recursive-hon], against: [ehon]}

recursion-matches-consensus:
  statement: On IRIS and WINE, recursive clustering is at least comparable to ensemble clustering.
  source: thesis 8.4.3.2
  note: Tested on the recursive HON, the one of which the printed table bears this out.
  experiments: [clustering]
  over: average
  compare:
    - {<<: *som, methods: [recursive-hon], against: [consensus], datasets: [iris, wine], expect: no worse}

clustering-gain-at-best:
  statement: Recursive clustering reduces the misassigned patterns by as much as 50%.
  source: thesis summary, 8.5
  note: The authors' example is the recursive HON on WINE. We accept either method, on any data set.
  experiments: [clustering]
  fall_pct: 50
  margin: 5
  over: best
  compare:
    - *som
    - {<<: *som, methods: [recursive-hon], against: [hon-2]}

mola-wins-on-artificial-data:
  statement: On the artificial data, MOLA is more accurate than OLA-4, Bagging-4 and AdaBoost.R2.
  source: MOLA paper 3
  paper: mola
  note: The faithful setup was calibrated on Table 1, so its verdict is no independent test.
  experiments: &mola [mola-artificial, mola-real]
  compare:
    - methods: [mola]
      against: [ola-4, bagging-4, adaboost-r2]
      datasets: [sine-clusters]
      metric: mse

mola-matches-larger-bagging:
  statement: On the artificial data, MOLA with 4 networks is as accurate as bagging with 25.
  source: MOLA paper 3
  paper: mola
  note: >-
    The margin is about the smallest difference that Table 1 calls significant. The faithful setup
    was calibrated on that table, so its verdict is no independent test.
  experiments: *mola
  margin: 0.01
  compare:
    - methods: [mola]
      against: [bagging-25]
      datasets: [sine-clusters]
      metric: mse
      expect: no worse

mola-wins-on-boston:
  statement: On BOSTON, MOLA outperforms both bagging and AdaBoost.R2.
  source: MOLA paper 4
  paper: mola
  experiments: *mola
  compare:
    - {methods: [mola], against: [bagging-25, adaboost-r2], datasets: [boston], metric: mse}

mola-wins-on-ozone:
  statement: On OZONE, MOLA outperforms AdaBoost.R2.
  source: MOLA paper 4
  paper: mola
  experiments: *mola
  compare:
    - {methods: [mola], against: [adaboost-r2], datasets: [ozone], metric: mse}

rphs-beats-its-distributor:
  statement: RPHS generalises better than its own distributor, 1-NN, used alone.
  source: not in the papers
  ours: true
  experiments: *classifiers
  general: true
  readings: [unguarded]
  over: average
  compare:
    - methods: [rphs-mcgd]
      against: [1nn]
      datasets: [segmentation, vowel, letter, spam, pendigits, two-spiral-split]

mola-wins-at-equal-epochs:
  statement: MOLA is more accurate than bagging and AdaBoost.R2 when all train for 20 epochs.
  source: not in the papers
  paper: mola
  ours: true
  experiments: *mola
  ratio: 1
  over: average
  for_each: [against]
  compare:
    - methods: [mola]
      against: [bagging-25-20-epochs, adaboost-r2-20-epochs]
      datasets: [sine-clusters, boston, ozone]
      metric: mse
