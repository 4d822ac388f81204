# Each speaker's rows stay in one quarter, so every test is on unheard speakers.
title: VOWEL on unheard speakers
role: beyond
datasets: [{name: vowel, group: _speaker}]
repeats: 10
methods:
  - 1nn
  - cbp
  - op
  - rphs-mcgd
  - rsl-cc
  - p-rphs
  - rphs-plus
