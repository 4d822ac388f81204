title: Forty data sets
datasets:
- name: vowel
- name: segmentation
- name: spam
- name: pendigits
- name: letter
- name: glass
- name: iris
- name: wine
- name: balance-scale
- name: breast-w
- name: car
- name: cmc
- name: dermatology
- name: ecoli
- name: haberman
- name: hypothyroid
- name: ionosphere
- name: kr-vs-kp
- name: libras
- name: mammographic
- name: new-thyroid
- name: optdigits
- name: page-blocks
- name: satellite
- name: sonar
- name: spectf
- name: tic-tac-toe
- name: vehicle
- name: wdbc
- name: yeast
- name: boston
- name: ozone
- name: abalone
- name: airfoil
- name: concrete
- name: machine-cpu
- name: qsar-fish
- name: real-estate
- name: wine-red
- name: yacht
methods:
- name: 1nn
  use: 1nn
  params:
    centre: true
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
- name: op
  use: op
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
    partition: null
- name: rphs-mcgd
  use: rphs-mcgd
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
    guard: true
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
- name: rphs-kernel
  use: rphs-kernel
  params:
    refit: true
    recursion: true
    max_kept: 6000
    sample_size: 1000
    metric_rounds: 4
    rule_rounds: 1000
    min_interaction: 0.07
- name: rphs-plus
  use: rphs-plus
  params:
    refit: true
    recursion: true
    max_kept: 6000
    sample_size: 1000
    metric_rounds: 4
    rule_rounds: 1000
    min_interaction: 0.07
    units: 192
    dimensions: 32
    candidates: 1024
    epochs: 25
    min_steps: 150
    max_steps: 4000
    adam_rate: 0.02
- name: linear
  use: linear
  params:
    tol: 0.0001
    fit_intercept: true
    max_iter: 1000
- name: svm
  use: svm
  params: {}
- name: mlp
  use: mlp
  params:
    activation: relu
    solver: adam
    alpha: 0.0001
    batch_size: auto
    learning_rate: constant
    learning_rate_init: 0.001
    power_t: 0.5
    max_iter: 5000
    shuffle: true
    tol: 0.0001
    verbose: false
    warm_start: false
    momentum: 0.9
    nesterovs_momentum: true
    early_stopping: false
    validation_fraction: 0.1
    beta_1: 0.9
    beta_2: 0.999
    epsilon: 1.0e-08
    n_iter_no_change: 10
    max_fun: 15000
- name: extra-trees
  use: extra-trees
  params:
    n_estimators: 300
    max_depth: null
    min_samples_split: 2
    min_samples_leaf: 1
    min_weight_fraction_leaf: 0.0
    max_leaf_nodes: null
    min_impurity_decrease: 0.0
    bootstrap: false
    oob_score: false
    n_jobs: null
    verbose: 0
    warm_start: false
    ccp_alpha: 0.0
    max_samples: null
    monotonic_cst: null
- name: gradient-boosting
  use: gradient-boosting
  params:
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
- name: lightgbm
  use: lightgbm
  params:
    max_trees: 1000
    patience: 50
    refit: true
- name: lightgbm-tuned
  use: lightgbm-tuned
  params:
    max_trees: 1000
    patience: 50
    refit: true
    trials: 20
    slowdown: 5
- name: catboost
  use: catboost
  params:
    max_trees: 1000
    patience: 50
    refit: true
- name: multisieving
  use: multisieving
  params:
    centre: true
    neighbours: 1
    distributor: null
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
    all_outputs: false
    tolerance: 0.1
    units: 20
    max_units: 160
    retry_range: null
  only:
  - balance-scale
  - breast-w
  - car
  - cmc
  - dermatology
  - ecoli
  - haberman
  - hypothyroid
  - ionosphere
  - kr-vs-kp
  - libras
  - mammographic
  - new-thyroid
  - optdigits
  - page-blocks
  - satellite
  - sonar
  - spectf
  - tic-tac-toe
  - vehicle
  - wdbc
  - yeast
- name: op-pd
  use: op-pd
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
    partition: null
  only:
  - balance-scale
  - breast-w
  - car
  - cmc
  - dermatology
  - ecoli
  - haberman
  - hypothyroid
  - ionosphere
  - kr-vs-kp
  - libras
  - mammographic
  - new-thyroid
  - optdigits
  - page-blocks
  - satellite
  - sonar
  - spectf
  - tic-tac-toe
  - vehicle
  - wdbc
  - yeast
- name: rphs-gand
  use: rphs-gand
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
    guard: true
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
    search: ga
    separation: 0.0
    separability: bound
    generations: 20
    search_patience: 5
    sample: 1000
    decompose_validation: false
    stepwise: false
    recursions: null
    patterns_per_weight: 0.0
  only:
  - balance-scale
  - breast-w
  - car
  - cmc
  - dermatology
  - ecoli
  - haberman
  - hypothyroid
  - ionosphere
  - kr-vs-kp
  - libras
  - mammographic
  - new-thyroid
  - optdigits
  - page-blocks
  - satellite
  - sonar
  - spectf
  - tic-tac-toe
  - vehicle
  - wdbc
  - yeast
- name: rphs-gad
  use: rphs-gad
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
    guard: true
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
    search: ga
    separation: 0.0
    separability: bound
    generations: 20
    search_patience: 5
    sample: 1000
    decompose_validation: true
    stepwise: false
    recursions: null
    patterns_per_weight: 0.0
  only:
  - balance-scale
  - breast-w
  - car
  - cmc
  - dermatology
  - ecoli
  - haberman
  - hypothyroid
  - ionosphere
  - kr-vs-kp
  - libras
  - mammographic
  - new-thyroid
  - optdigits
  - page-blocks
  - satellite
  - sonar
  - spectf
  - tic-tac-toe
  - vehicle
  - wdbc
  - yeast
- name: rphs-mcgnd
  use: rphs-mcgnd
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
    guard: true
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
    decompose_validation: false
    stepwise: false
    recursions: null
    patterns_per_weight: 0.0
  only:
  - balance-scale
  - breast-w
  - car
  - cmc
  - dermatology
  - ecoli
  - haberman
  - hypothyroid
  - ionosphere
  - kr-vs-kp
  - libras
  - mammographic
  - new-thyroid
  - optdigits
  - page-blocks
  - satellite
  - sonar
  - spectf
  - tic-tac-toe
  - vehicle
  - wdbc
  - yeast
- name: rphs-separation
  use: rphs-separation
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
    guard: true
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
    search: ga
    separation: 0.5
    separability: bound
    generations: 20
    search_patience: 5
    sample: 1000
    decompose_validation: true
    stepwise: false
    recursions: null
    patterns_per_weight: 0.0
  only:
  - balance-scale
  - breast-w
  - car
  - cmc
  - dermatology
  - ecoli
  - haberman
  - hypothyroid
  - ionosphere
  - kr-vs-kp
  - libras
  - mammographic
  - new-thyroid
  - optdigits
  - page-blocks
  - satellite
  - sonar
  - spectf
  - tic-tac-toe
  - vehicle
  - wdbc
  - yeast
- name: rphs-stepwise
  use: rphs-stepwise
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
    guard: true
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
    stepwise: true
    recursions: null
    patterns_per_weight: 0.0
  only:
  - balance-scale
  - breast-w
  - car
  - cmc
  - dermatology
  - ecoli
  - haberman
  - hypothyroid
  - ionosphere
  - kr-vs-kp
  - libras
  - mammographic
  - new-thyroid
  - optdigits
  - page-blocks
  - satellite
  - sonar
  - spectf
  - tic-tac-toe
  - vehicle
  - wdbc
  - yeast
- name: single-clustering
  use: single-clustering
  params:
    centre: true
    neighbours: 1
    distributor: null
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
    all_outputs: false
    clusters_per_class: 4
  only:
  - balance-scale
  - breast-w
  - car
  - cmc
  - dermatology
  - ecoli
  - haberman
  - hypothyroid
  - ionosphere
  - kr-vs-kp
  - libras
  - mammographic
  - new-thyroid
  - optdigits
  - page-blocks
  - satellite
  - sonar
  - spectf
  - tic-tac-toe
  - vehicle
  - wdbc
  - yeast
- name: rsl-cc
  use: rsl-cc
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
    guard: true
    base: null
    neighbours: 1
    distributor: null
    all_outputs: false
    population: 50
    crossover: 0.9
    mutation: 0.2
    clusters_per_class: 4
    generations: 4
    trial_units: 10
    trial_epochs: 25
    sample: 400
  only:
  - balance-scale
  - breast-w
  - car
  - cmc
  - dermatology
  - ecoli
  - haberman
  - hypothyroid
  - ionosphere
  - kr-vs-kp
  - libras
  - mammographic
  - new-thyroid
  - optdigits
  - page-blocks
  - satellite
  - sonar
  - spectf
  - tic-tac-toe
  - vehicle
  - wdbc
  - yeast
- name: p-rphs-3
  use: p-rphs
  params:
    processors: 3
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
    guard: true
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
    ties: first
  label: P-RPHS-3
  only:
  - balance-scale
  - breast-w
  - car
  - cmc
  - dermatology
  - ecoli
  - haberman
  - hypothyroid
  - ionosphere
  - kr-vs-kp
  - libras
  - mammographic
  - new-thyroid
  - optdigits
  - page-blocks
  - satellite
  - sonar
  - spectf
  - tic-tac-toe
  - vehicle
  - wdbc
  - yeast
- name: op-rphs
  use: op-rphs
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
    guard: true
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
    partition: null
    none_output: true
  only:
  - balance-scale
  - breast-w
  - car
  - cmc
  - dermatology
  - ecoli
  - haberman
  - hypothyroid
  - ionosphere
  - kr-vs-kp
  - libras
  - mammographic
  - new-thyroid
  - optdigits
  - page-blocks
  - satellite
  - sonar
  - spectf
  - tic-tac-toe
  - vehicle
  - wdbc
  - yeast
setups:
- strengthened
params: {}
choices: {}
repeats: 1
folds: 4
seed: 0
refit: true
control: rphs-plus
baseline: catboost
role: beyond
