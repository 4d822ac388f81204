# Beyond the thesis, on its own five data sets: the parts of rphs-plus, and what the recursion saves.
# These sets were in view while rphs-kernel, rphs-plus and learned-distributor were developed.
title: Modern methods
role: beyond
datasets: [vowel, segmentation, spam, pendigits, letter]
repeats: 1
refit: true
methods:
  - 1nn
  - cbp
  - rphs-mcgd
  - learned-distributor
  - rphs-kernel
  - name: rphs-kernel-no-recursion
    label: RPHS-kernel, no recursion
    use: rphs-kernel
    params: {recursion: false}
  - rphs-plus
  - svm
  - extra-trees
  - gradient-boosting
  - mlp
