title: Real tables
datasets:
- target: churn
  rdatasets: modeldata/wa_churn
- target: class
  drop:
  - case
  rdatasets: modeldata/cells
- target: Remote
  rdatasets: modeldata/stackoverflow
- target: tip
  rdatasets: modeldata/taxi
- target: Purchase
  shuffle: true
  rdatasets: ISLR/OJ
- target: spam
  drop:
  - time
  rdatasets: openintro/email
- target: insurance
  rdatasets: AER/HealthInsurance
- target: wage
  sample: 20000
  rdatasets: AER/CPS1988
- target: price
  rdatasets: modeldata/Sacramento
- target: Price
  shuffle: true
  rdatasets: modeldata/car_prices
- target: med
  rdatasets: Ecdat/MedExp
- target: sales
  drop:
  - volume
  - date
  copies: random
  shuffle: true
  rdatasets: ggplot2/txhousing
- target: arr_delay
  drop:
  - time_hour
  - tailnum
  - flight
  - year
  - arr_time
  - air_time
  sample: 20000
  shuffle: true
  rdatasets: nycflights13/flights
methods:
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
- name: catboost
  use: catboost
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
- name: linear
  use: linear
  params:
    tol: 0.0001
    fit_intercept: true
    max_iter: 1000
setups:
- strengthened
params: {}
choices: {}
repeats: 1
folds: 4
seed: 0
refit: true
metric:
- log_loss
- rmse
control: catboost
baseline: catboost
role: beyond
