# The future work of the thesis's section 9.1, on the suite's classification sets of up to 1,000
# rows. LIBRAS is left out to save time, since trees are slow on its 15 classes and 90 features.
# 1. Does any distributor let RPHS beat that same classifier used alone?
# 2. Does the recursion improve a modern base learner?
# The design and the claims were fixed before any of these runs. Nothing is tuned, and a classifier
# has the same parameters alone as inside RPHS. The guard is off, since it would hide the recursion.
title: Other distributors and base learners
role: beyond
datasets: [
  iris, wine, sonar, glass, new-thyroid, spectf, haberman, ecoli, ionosphere, dermatology,
  wdbc, balance-scale, breast-w, mammographic, vehicle, tic-tac-toe, vowel,
]
repeats: 1
control: 1nn
claims: claims/future-work.yaml
methods:
  # Each classifier alone.
  - 1nn
  - {name: 5nn, label: 5-NN, use: "sklearn.neighbors:KNeighborsClassifier"}
  - linear
  - cbp
  - {name: svc, label: SVC, <<: &svc {use: "sklearn.svm:SVC"}}
  - {name: extra-trees, <<: &trees {use: extra-trees, params: {n_estimators: 100}}}
  - gradient-boosting

  # As the distributor. All of these have the same subsets and subnetworks.
  - {name: routed-by-1nn, <<: &rphs {use: rphs-mcgd, params: {guard: false}}}
  - {name: routed-by-5nn, use: rphs-mcgd, params: {guard: false, neighbours: 5}}
  - {name: routed-by-linear, use: rphs-mcgd, params: {guard: false, distributor: linear}}
  - {name: routed-by-cbp, use: rphs-mcgd, params: {guard: false, distributor: cbp}}
  - {name: routed-by-svc, use: rphs-mcgd, params: {guard: false, distributor: *svc}}
  - {name: routed-by-trees, use: rphs-mcgd, params: {guard: false, distributor: *trees}}
  - name: routed-by-boosting
    use: rphs-mcgd
    params: {guard: false, distributor: gradient-boosting}
  - {name: routed-by-rphs, use: rphs-mcgd, params: {guard: false, distributor: *rphs}}

  # As the base learner, which is fitted on each subset.
  - {name: base-svc, use: rphs-mcgd, params: {guard: false, base: *svc}}
  - {name: base-trees, use: rphs-mcgd, params: {guard: false, base: *trees}}
  - name: base-boosting
    use: rphs-mcgd
    params: {guard: false, base: gradient-boosting}

  # As both, so that the nearest neighbour cannot be what holds the recursion back.
  - {name: all-svc, use: rphs-mcgd, params: {guard: false, base: *svc, distributor: *svc}}
