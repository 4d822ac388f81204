# Beyond the thesis: ours, the peers and the thesis's main methods, on forty data sets.
# All forty were in view while rphs-kernel and rphs-plus were developed. The peers are untuned.
# The thesis's methods only classify. catboost and lightgbm need the `peers` extra.
title: Forty data sets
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
  - catboost
