# Beyond the thesis: our learners, the peers and the thesis's methods, on forty data sets.
# All forty were in view while rphs-kernel and rphs-plus were developed.
# The thesis's methods only classify, and are not refitted. The boosters need the `peers` extra.
title: Forty data sets
role: beyond
datasets: [
  # Classification: the thesis's
  vowel, segmentation, spam, pendigits, letter, glass, iris, wine,
  # Classification: in neither paper
  balance-scale, breast-w, car, cmc, dermatology, ecoli, haberman, hypothyroid, ionosphere,
  kr-vs-kp, libras, mammographic, new-thyroid, optdigits, page-blocks, satellite, sonar, spectf,
  tic-tac-toe, vehicle, wdbc, yeast,
  # Regression
  boston, ozone, abalone, airfoil, concrete, machine-cpu, qsar-fish, real-estate, wine-red, yacht,
]
repeats: 1
refit: true
baseline: catboost
control: rphs-plus  # over all pairs, not even ten wins in ten could be significant
methods:
  - 1nn
  - cbp
  - op
  - rphs-mcgd
  - rphs-kernel
  - rphs-plus
  - linear
  - svm
  - mlp
  - extra-trees
  - gradient-boosting
  - lightgbm
  - lightgbm-tuned
  - catboost
  # The thesis's other methods ask whether its general claims hold on other data. They skip the
  # thesis's own data sets, and so are left out of the ranks.
  - use: multisieving
    only: &other-data [
      balance-scale, breast-w, car, cmc, dermatology, ecoli, haberman, hypothyroid, ionosphere,
      kr-vs-kp, libras, mammographic, new-thyroid, optdigits, page-blocks, satellite, sonar, spectf,
      tic-tac-toe, vehicle, wdbc, yeast,
    ]
  - {use: op-pd, only: *other-data}
  - {use: rphs-gand, only: *other-data}
  - {use: rphs-gad, only: *other-data}
  - {use: rphs-mcgnd, only: *other-data}
  - {use: rphs-separation, only: *other-data}
  - {use: rphs-stepwise, only: *other-data}
  - {use: single-clustering, only: *other-data}
  - {use: rsl-cc, only: *other-data}
  - {name: p-rphs-3, label: P-RPHS-3, use: p-rphs, params: {processors: 3}, only: *other-data}
  - {use: op-rphs, only: *other-data}
