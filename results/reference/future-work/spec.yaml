title: Other distributors and base learners
datasets:
- name: iris
- name: wine
- name: sonar
- name: glass
- name: new-thyroid
- name: spectf
- name: haberman
- name: ecoli
- name: ionosphere
- name: dermatology
- name: wdbc
- name: balance-scale
- name: breast-w
- name: mammographic
- name: vehicle
- name: tic-tac-toe
- name: vowel
methods:
- name: 1nn
  use: 1nn
  params:
    centre: true
- name: 5nn
  use: sklearn.neighbors:KNeighborsClassifier
  params:
    n_neighbors: 5
    weights: uniform
    algorithm: auto
    leaf_size: 30
    p: 2
    metric: minkowski
    metric_params: null
    n_jobs: null
  label: 5-NN
- name: linear
  use: linear
  params:
    penalty: deprecated
    C: 1.0
    l1_ratio: 0.0
    dual: false
    tol: 0.0001
    fit_intercept: true
    intercept_scaling: 1
    class_weight: null
    solver: lbfgs
    max_iter: 1000
    verbose: 0
    warm_start: false
    n_jobs: null
- name: cbp
  use: cbp
  params:
    centre: true
    activation: tanh
    optimizer: rprop
    learning_rate: 0.01
    batch_size: null
    min_batches: 1
    flat_spot: 0.1
    initial_range: null
    generalization_loss: 1.5
    stagnation_epochs: 25
    min_gain: 0.0001
    max_epochs: 500
    max_hidden_units: 100
    unit_patience: 5
    direct_connections: true
    new_units: uniform
- name: svc
  use: sklearn.svm:SVC
  params:
    C: 1.0
    kernel: rbf
    degree: 3
    gamma: scale
    coef0: 0.0
    shrinking: true
    probability: deprecated
    tol: 0.001
    cache_size: 200
    class_weight: null
    verbose: false
    max_iter: -1
    decision_function_shape: ovr
    break_ties: false
  label: SVC
- name: extra-trees
  use: extra-trees
  params:
    n_estimators: 100
    criterion: gini
    max_depth: null
    min_samples_split: 2
    min_samples_leaf: 1
    min_weight_fraction_leaf: 0.0
    max_features: sqrt
    max_leaf_nodes: null
    min_impurity_decrease: 0.0
    bootstrap: false
    oob_score: false
    n_jobs: null
    verbose: 0
    warm_start: false
    class_weight: null
    ccp_alpha: 0.0
    max_samples: null
    monotonic_cst: null
- name: gradient-boosting
  use: gradient-boosting
  params:
    loss: log_loss
    learning_rate: 0.1
    max_iter: 100
    max_leaf_nodes: 31
    max_depth: null
    min_samples_leaf: 20
    l2_regularization: 0.0
    max_features: 1.0
    max_bins: 255
    categorical_features: from_dtype
    monotonic_cst: null
    interaction_cst: null
    warm_start: false
    early_stopping: auto
    scoring: loss
    validation_fraction: 0.1
    n_iter_no_change: 10
    tol: 1.0e-07
    verbose: 0
    class_weight: null
- name: routed-by-1nn
  use: rphs-mcgd
  params:
    guard: false
    centre: true
    activation: tanh
    optimizer: rprop
    learning_rate: 0.01
    batch_size: null
    min_batches: 1
    flat_spot: 0.1
    initial_range: null
    generalization_loss: 1.5
    stagnation_epochs: 25
    min_gain: 0.0001
    max_epochs: 500
    max_hidden_units: 100
    unit_patience: 5
    direct_connections: true
    new_units: uniform
    base: null
    neighbours: 1
    distributor: null
    all_outputs: false
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    gene_range: 1.0
    tolerance: 0.1
    learnt: lead
    fitness: count
    search: mcg
    separation: 0.0
    separability: bound
    generations: 20
    search_patience: 5
    sample: 1000
    decompose_validation: true
    stepwise: false
    recursions: null
    patterns_per_weight: 0.0
- name: routed-by-5nn
  use: rphs-mcgd
  params:
    guard: false
    neighbours: 5
    centre: true
    activation: tanh
    optimizer: rprop
    learning_rate: 0.01
    batch_size: null
    min_batches: 1
    flat_spot: 0.1
    initial_range: null
    generalization_loss: 1.5
    stagnation_epochs: 25
    min_gain: 0.0001
    max_epochs: 500
    max_hidden_units: 100
    unit_patience: 5
    direct_connections: true
    new_units: uniform
    base: null
    distributor: null
    all_outputs: false
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    gene_range: 1.0
    tolerance: 0.1
    learnt: lead
    fitness: count
    search: mcg
    separation: 0.0
    separability: bound
    generations: 20
    search_patience: 5
    sample: 1000
    decompose_validation: true
    stepwise: false
    recursions: null
    patterns_per_weight: 0.0
- name: routed-by-linear
  use: rphs-mcgd
  params:
    guard: false
    distributor:
      use: linear
      params:
        max_iter: 1000
    centre: true
    activation: tanh
    optimizer: rprop
    learning_rate: 0.01
    batch_size: null
    min_batches: 1
    flat_spot: 0.1
    initial_range: null
    generalization_loss: 1.5
    stagnation_epochs: 25
    min_gain: 0.0001
    max_epochs: 500
    max_hidden_units: 100
    unit_patience: 5
    direct_connections: true
    new_units: uniform
    base: null
    neighbours: 1
    all_outputs: false
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    gene_range: 1.0
    tolerance: 0.1
    learnt: lead
    fitness: count
    search: mcg
    separation: 0.0
    separability: bound
    generations: 20
    search_patience: 5
    sample: 1000
    decompose_validation: true
    stepwise: false
    recursions: null
    patterns_per_weight: 0.0
- name: routed-by-cbp
  use: rphs-mcgd
  params:
    guard: false
    distributor:
      use: cbp
      params: {}
    centre: true
    activation: tanh
    optimizer: rprop
    learning_rate: 0.01
    batch_size: null
    min_batches: 1
    flat_spot: 0.1
    initial_range: null
    generalization_loss: 1.5
    stagnation_epochs: 25
    min_gain: 0.0001
    max_epochs: 500
    max_hidden_units: 100
    unit_patience: 5
    direct_connections: true
    new_units: uniform
    base: null
    neighbours: 1
    all_outputs: false
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    gene_range: 1.0
    tolerance: 0.1
    learnt: lead
    fitness: count
    search: mcg
    separation: 0.0
    separability: bound
    generations: 20
    search_patience: 5
    sample: 1000
    decompose_validation: true
    stepwise: false
    recursions: null
    patterns_per_weight: 0.0
- name: routed-by-svc
  use: rphs-mcgd
  params:
    guard: false
    distributor:
      use: sklearn.svm:SVC
      params: {}
    centre: true
    activation: tanh
    optimizer: rprop
    learning_rate: 0.01
    batch_size: null
    min_batches: 1
    flat_spot: 0.1
    initial_range: null
    generalization_loss: 1.5
    stagnation_epochs: 25
    min_gain: 0.0001
    max_epochs: 500
    max_hidden_units: 100
    unit_patience: 5
    direct_connections: true
    new_units: uniform
    base: null
    neighbours: 1
    all_outputs: false
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    gene_range: 1.0
    tolerance: 0.1
    learnt: lead
    fitness: count
    search: mcg
    separation: 0.0
    separability: bound
    generations: 20
    search_patience: 5
    sample: 1000
    decompose_validation: true
    stepwise: false
    recursions: null
    patterns_per_weight: 0.0
- name: routed-by-trees
  use: rphs-mcgd
  params:
    guard: false
    distributor:
      use: extra-trees
      params:
        n_estimators: 100
    centre: true
    activation: tanh
    optimizer: rprop
    learning_rate: 0.01
    batch_size: null
    min_batches: 1
    flat_spot: 0.1
    initial_range: null
    generalization_loss: 1.5
    stagnation_epochs: 25
    min_gain: 0.0001
    max_epochs: 500
    max_hidden_units: 100
    unit_patience: 5
    direct_connections: true
    new_units: uniform
    base: null
    neighbours: 1
    all_outputs: false
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    gene_range: 1.0
    tolerance: 0.1
    learnt: lead
    fitness: count
    search: mcg
    separation: 0.0
    separability: bound
    generations: 20
    search_patience: 5
    sample: 1000
    decompose_validation: true
    stepwise: false
    recursions: null
    patterns_per_weight: 0.0
- name: routed-by-boosting
  use: rphs-mcgd
  params:
    guard: false
    distributor:
      use: gradient-boosting
      params: {}
    centre: true
    activation: tanh
    optimizer: rprop
    learning_rate: 0.01
    batch_size: null
    min_batches: 1
    flat_spot: 0.1
    initial_range: null
    generalization_loss: 1.5
    stagnation_epochs: 25
    min_gain: 0.0001
    max_epochs: 500
    max_hidden_units: 100
    unit_patience: 5
    direct_connections: true
    new_units: uniform
    base: null
    neighbours: 1
    all_outputs: false
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    gene_range: 1.0
    tolerance: 0.1
    learnt: lead
    fitness: count
    search: mcg
    separation: 0.0
    separability: bound
    generations: 20
    search_patience: 5
    sample: 1000
    decompose_validation: true
    stepwise: false
    recursions: null
    patterns_per_weight: 0.0
- name: routed-by-rphs
  use: rphs-mcgd
  params:
    guard: false
    distributor:
      use: rphs-mcgd
      params:
        guard: false
    centre: true
    activation: tanh
    optimizer: rprop
    learning_rate: 0.01
    batch_size: null
    min_batches: 1
    flat_spot: 0.1
    initial_range: null
    generalization_loss: 1.5
    stagnation_epochs: 25
    min_gain: 0.0001
    max_epochs: 500
    max_hidden_units: 100
    unit_patience: 5
    direct_connections: true
    new_units: uniform
    base: null
    neighbours: 1
    all_outputs: false
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    gene_range: 1.0
    tolerance: 0.1
    learnt: lead
    fitness: count
    search: mcg
    separation: 0.0
    separability: bound
    generations: 20
    search_patience: 5
    sample: 1000
    decompose_validation: true
    stepwise: false
    recursions: null
    patterns_per_weight: 0.0
- name: base-svc
  use: rphs-mcgd
  params:
    guard: false
    base:
      use: sklearn.svm:SVC
      params: {}
    centre: true
    activation: tanh
    optimizer: rprop
    learning_rate: 0.01
    batch_size: null
    min_batches: 1
    flat_spot: 0.1
    initial_range: null
    generalization_loss: 1.5
    stagnation_epochs: 25
    min_gain: 0.0001
    max_epochs: 500
    max_hidden_units: 100
    unit_patience: 5
    direct_connections: true
    new_units: uniform
    neighbours: 1
    distributor: null
    all_outputs: false
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    gene_range: 1.0
    tolerance: 0.1
    learnt: lead
    fitness: count
    search: mcg
    separation: 0.0
    separability: bound
    generations: 20
    search_patience: 5
    sample: 1000
    decompose_validation: true
    stepwise: false
    recursions: null
    patterns_per_weight: 0.0
- name: base-trees
  use: rphs-mcgd
  params:
    guard: false
    base:
      use: extra-trees
      params:
        n_estimators: 100
    centre: true
    activation: tanh
    optimizer: rprop
    learning_rate: 0.01
    batch_size: null
    min_batches: 1
    flat_spot: 0.1
    initial_range: null
    generalization_loss: 1.5
    stagnation_epochs: 25
    min_gain: 0.0001
    max_epochs: 500
    max_hidden_units: 100
    unit_patience: 5
    direct_connections: true
    new_units: uniform
    neighbours: 1
    distributor: null
    all_outputs: false
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    gene_range: 1.0
    tolerance: 0.1
    learnt: lead
    fitness: count
    search: mcg
    separation: 0.0
    separability: bound
    generations: 20
    search_patience: 5
    sample: 1000
    decompose_validation: true
    stepwise: false
    recursions: null
    patterns_per_weight: 0.0
- name: base-boosting
  use: rphs-mcgd
  params:
    guard: false
    base:
      use: gradient-boosting
      params: {}
    centre: true
    activation: tanh
    optimizer: rprop
    learning_rate: 0.01
    batch_size: null
    min_batches: 1
    flat_spot: 0.1
    initial_range: null
    generalization_loss: 1.5
    stagnation_epochs: 25
    min_gain: 0.0001
    max_epochs: 500
    max_hidden_units: 100
    unit_patience: 5
    direct_connections: true
    new_units: uniform
    neighbours: 1
    distributor: null
    all_outputs: false
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    gene_range: 1.0
    tolerance: 0.1
    learnt: lead
    fitness: count
    search: mcg
    separation: 0.0
    separability: bound
    generations: 20
    search_patience: 5
    sample: 1000
    decompose_validation: true
    stepwise: false
    recursions: null
    patterns_per_weight: 0.0
- name: all-svc
  use: rphs-mcgd
  params:
    guard: false
    base:
      use: sklearn.svm:SVC
      params: {}
    distributor:
      use: sklearn.svm:SVC
      params: {}
    centre: true
    activation: tanh
    optimizer: rprop
    learning_rate: 0.01
    batch_size: null
    min_batches: 1
    flat_spot: 0.1
    initial_range: null
    generalization_loss: 1.5
    stagnation_epochs: 25
    min_gain: 0.0001
    max_epochs: 500
    max_hidden_units: 100
    unit_patience: 5
    direct_connections: true
    new_units: uniform
    neighbours: 1
    all_outputs: false
    population: 50
    crossover: 0.9
    mutation: 0.2
    min_units: 5
    max_units: 35
    gene_range: 1.0
    tolerance: 0.1
    learnt: lead
    fitness: count
    search: mcg
    separation: 0.0
    separability: bound
    generations: 20
    search_patience: 5
    sample: 1000
    decompose_validation: true
    stepwise: false
    recursions: null
    patterns_per_weight: 0.0
setups:
- strengthened
params: {}
choices: {}
repeats: 1
folds: 4
seed: 0
refit: false
control: 1nn
claims: ../../../snap/d/experiments/claims/future-work.yaml
role: beyond
