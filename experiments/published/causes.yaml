# Probable causes of the printed errors that the faithful setup does not match, where the runs cannot
# show the cause by themselves. The keys are described in docs/reference/published.md.

- datasets: [toy-a, toy-b, toy-c, toy-d]
  cause: The thesis's points are unpublished, so ours only share their properties.
- datasets: [enso, gauss1, hahn1]
  cause: The thesis does not define a curve's accuracy. Ours is the share of points within 2σ.

# The classifiers.
- datasets: [vowel, letter, pendigits]
  methods: [rphs-gand, rphs-gad, rphs-mcgnd, rphs-mcgd, rphs-separation, p-rphs-2, p-rphs-3, p-rphs-4, p-rphs-5, op-rphs]
  when_ours_is: lower
  cause: >-
    Almost no pattern passes the thesis's test for being learnt, so we use a looser one. With our
    test, each network gets nearly all of its patterns right. The authors' networks probably did not.
- datasets: [pendigits, segmentation, vowel]
  methods: [op-rphs-22222, op-rphs-1111222, op-rphs-223, op-rphs-11122, op-rphs-22223, op-rphs-11111222]
  when_ours_is: lower
  cause: Its printed deviation is large beside its error, so a few poor runs probably raised the mean.
- datasets: [letter, pendigits]
  methods: [cbp, op, op-pd, rsl-cc]
  when_ours_is: lower
  cause: >-
    The authors' networks probably stopped sooner than ours. The thesis leaves open what counts as
    stagnation, and section 4.4.3 suspects its CBP of premature convergence.
- datasets: [vowel, letter]
  methods: [multisieving]
  when_ours_is: lower
  cause: >-
    The printed error is above even that of CBP's single network, so the authors' sieves probably
    learnt less than ours. The thesis does not give their size or their training.
- datasets: [spam]
  methods: [multisieving]
  when_ours_is: higher
  cause: >-
    The printed error is about 1-NN's, so the authors' sieves probably learnt nearly every pattern of
    these raw inputs, which ours do not.
- datasets: [glass]
  methods: [cbp, op, rphs-stepwise, rphs-2-recursions, rphs-3-recursions]
  when_ours_is: higher
  cause: >-
    Plain descent learns little from GLASS's raw inputs, so the authors probably scaled them. Ours
    stay raw on every data set, because the printed errors on SPAM are those of raw inputs.
- datasets: [vowel, letter]
  methods: [rsl-cc]
  when_ours_is: higher
  cause: >-
    Our trial networks train only briefly, so the search favours subsets with few classes. The
    authors' trials were probably longer.
- datasets: [two-spiral]
  methods: [rphs-gand, rphs-gad, rphs-mcgnd, rphs-mcgd, rphs-separation, rsl-cc]
  cause: >-
    The 1-NN distributor makes no errors on our fixed form, and misses about a quarter of the 2:1:1
    form. The printed error lies between the two, so the authors' test points probably differed.
- datasets: [two-spiral]
  methods: [tss, single-clustering]
  when_ours_is: higher
  cause: >-
    Ours learns the spirals only in part. The thesis gives none of this method's settings, so the
    authors' networks were probably larger or trained for longer.

# The clusterers.
- datasets: [glass]
  methods: [hon-2]
  when_ours_is: lower
  cause: >-
    The printed count is worse than that of random labels, so its clusters were probably not matched
    with the classes in the best way.
- datasets: [iris, wine]
  methods: [hon-2, hon-3, ehon, recursive-hon]
  when_ours_is: higher
  cause: >-
    Appendix D's rule for the winning neuron fails as printed, so ours is a guess, and the authors'
    was probably another. The strengthened setup's rule misassigns far fewer patterns here.
- datasets: [iris, wine]
  methods: [consensus]
  cause: >-
    The row cites Strehl and Ghosh, and has no deviations and no GLASS, so it probably comes from
    another set-up. The thesis does not say which clusterings were combined.
- datasets: [iris]
  methods: [recursive-som]
  when_ours_is: higher
  cause: >-
    Our recursion stays near its SOM's count in both setups. The thesis gives the merging of the
    recursions only in a figure, so the authors' was probably another.
- datasets: [wine]
  methods: [som]
  when_ours_is: lower
  cause: >-
    On raw WINE, k-means ends at either 53 or about 76 misassigned patterns, depending on its start.
    The printed deviation is zero, so the authors probably had one start, of the poorer kind.
- datasets: [wine, glass]
  methods: [esom]
  when_ours_is: lower
  cause: >-
    Equation 8.1 gives a single cluster on raw features, so our eSOM minimises distances instead. The
    authors' fitness was probably another.

# The MOLA paper.
- datasets: [boston]
  when_ours_is: higher
  cause: >-
    All three printed errors are below ours, and their deviations are far below the spread between
    splits, so the paper probably used one split with an easy test set.
- datasets: [boston, ozone]
  methods: [mola]
  when_ours_is: higher
  cause: >-
    Each network fits 100 or more weights to a cluster of about 20 rows, so it probably overfits. The
    paper lists validation rows without saying how they were used.
- datasets: [sine-clusters]
  methods: [ola-4, ola-15, ola-25]
  cause: >-
    The printed OLA improves from 4 to 25 networks, and ours hardly does. The paper does not give the
    noise of its virtual data, so ours probably makes the networks more alike.
