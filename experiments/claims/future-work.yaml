# The claims of ../future-work.yaml: RPHS, with a classifier inside it, beats that classifier alone.
# Each is tested by itself, with no correction for the others, which favours RPHS.

routed-by-1nn:
  statement: RPHS routed by 1-NN beats 1-NN alone.
  source: thesis 9.1
  over: average
  compare:
    - methods: [routed-by-1nn]
      against: [1nn]
      datasets: &sets [
        iris, wine, sonar, glass, new-thyroid, spectf, haberman, ecoli, ionosphere, dermatology,
        wdbc, balance-scale, breast-w, mammographic, vehicle, tic-tac-toe, vowel,
      ]
routed-by-5nn:
  statement: RPHS routed by 5-NN beats 5-NN alone.
  source: thesis 9.1
  over: average
  compare: [{methods: [routed-by-5nn], against: [5nn], datasets: *sets}]
routed-by-linear:
  statement: RPHS routed by logistic regression beats logistic regression alone.
  source: thesis 9.1
  over: average
  compare: [{methods: [routed-by-linear], against: [linear], datasets: *sets}]
routed-by-cbp:
  statement: RPHS routed by CBP beats CBP alone.
  source: thesis 9.1
  over: average
  compare: [{methods: [routed-by-cbp], against: [cbp], datasets: *sets}]
routed-by-svc:
  statement: RPHS routed by an SVC beats an SVC alone.
  source: thesis 9.1
  over: average
  compare: [{methods: [routed-by-svc], against: [svc], datasets: *sets}]
routed-by-trees:
  statement: RPHS routed by extra trees beats extra trees alone.
  source: thesis 9.1
  over: average
  compare: [{methods: [routed-by-trees], against: [extra-trees], datasets: *sets}]
routed-by-boosting:
  statement: RPHS routed by gradient boosting beats gradient boosting alone.
  source: thesis 9.1
  over: average
  compare: [{methods: [routed-by-boosting], against: [gradient-boosting], datasets: *sets}]
routed-by-rphs:
  statement: RPHS routed by a second RPHS beats RPHS alone.
  source: thesis 9.1
  over: average
  compare: [{methods: [routed-by-rphs], against: [routed-by-1nn], datasets: *sets}]

base-svc:
  statement: The recursion improves an SVC, when 1-NN routes.
  source: thesis 9.1
  over: average
  compare: [{methods: [base-svc], against: [svc], datasets: *sets}]
base-trees:
  statement: The recursion improves extra trees, when 1-NN routes.
  source: thesis 9.1
  over: average
  compare: [{methods: [base-trees], against: [extra-trees], datasets: *sets}]
base-boosting:
  statement: The recursion improves gradient boosting, when 1-NN routes.
  source: thesis 9.1
  over: average
  compare: [{methods: [base-boosting], against: [gradient-boosting], datasets: *sets}]
all-svc:
  statement: The recursion improves an SVC, when the same learner routes.
  source: thesis 9.1
  over: average
  compare: [{methods: [all-svc], against: [svc], datasets: *sets}]
