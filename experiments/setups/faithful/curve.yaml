# The thesis's curve fitters as it states them.
# docs/reference/settings.md gives the source of each setting.
params:
  crossing: single-point  # 2.3.1.1
methods:
  php: {tolerance: 0.1}  # Table 3.3
  rphs-curve:
    <<: &recursion
      tolerance: 0.1                # Table 3.3
      depth: fixed                  # Table 3.1
      patterns_per_coefficient: 10  # eq. 4.8
      stagnation: 25                # 4.2.2
    refinement: gradient            # 4.2.2
  rphs-least-squares: *recursion
