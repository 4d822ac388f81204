# Thesis Tables 3.1 and 4.1, and Figure 4.9. The last two methods are controls.
title: Curve fitting
paper: thesis
role: tables
datasets: [enso, gauss1, hahn1]
repeats: 10
setups: [faithful, strengthened]
methods:
  - li
  - php
  - {use: rphs-curve, per_dataset: &depths {hahn1: {max_recursions: 4}}}  # Table 3.1: 3, 3 and 4
  - least-squares
  - {use: rphs-least-squares, per_dataset: *depths}
