# What the papers print that cannot all be true, or is very unlikely. Each entry names the check that
# shows it, unless the text alone does. The keys are described in docs/reference/published.md.

tables-disagree:
  title: Tables print different values for the same result
  source: thesis, Tables 4.2, 5.1, 6.1 to 6.4, 7.2 and 7.3
  finding: >-
    Chapters 5 to 7 repeat chapter 4's results for CBP, OP and RPHS-MCGD, and describe no new runs
    of them. Some values change on the way, while others in the same row stay the same. We compare
    our runs with each table's own value. Table 4.2 gives one row of recursions for all its
    variants of RPHS, which we take as RPHS-MCGD's, and chapter 7 names no variant.
  check: repeated-values

small-deviations:
  title: Some standard deviations are too small for cross-validation
  source: thesis, section 3.3.2 and Tables 4.2, 6.4 and 7.1 to 7.3
  finding: >-
    Each experiment "was run 40 times, with 4-fold cross validation". The test set then changes from
    run to run, so even a classifier that never changed would vary in its error. OP-RPHS with the
    full partition is given a deviation of 0.000 on all three of its data sets. Smaller deviations are
    possible if every run had the same test set, or if they are of means over the four folds. Even
    then, 0.000 needs a randomised method to make almost the same number of errors every time.
  check: small-deviations

spam-is-1nn:
  title: On SPAM, most RPHS errors are those of the distributor alone
  source: thesis, Tables 4.2 and 6.4
  finding: >-
    This is no contradiction, but it limits what the SPAM results show. RPHS sends each test pattern
    to the subnetwork that learnt its nearest training pattern, so it tends to repeat that pattern's
    class. The thesis does not print the error of 1-NN itself.
  check: like-nearest-neighbour
  datasets: [spam]
  methods: [rphs-gand, rphs-gad, rphs-mcgnd, rphs-mcgd, rphs-separation, p-rphs-2, p-rphs-3, p-rphs-4, p-rphs-5]

worse-than-random:
  title: HON-2 clusters GLASS worse than random labels do
  source: thesis, Table 8.1
  finding: >-
    The thesis counts the patterns that are not clustered with their true class. We count them after
    the best one-to-one matching of clusters to classes. If several clusters may share a class, no
    clustering can do worse than a single cluster, so both counts would be impossible. They are
    possible under a matching that is not the best.
  check: random-clusters
  datasets: [glass]
  methods: [hon-2, hon-3]

rphs-beats-all:
  title: Not all the RPHS variants beat CBP and Multisieving
  source: thesis, sections 4.4.3 and 4.5
  quote: >-
    All the RPHS algorithms give better generalization accuracy when compared to the traditional
    algorithms (CBP, TSS and Multisieving).
  finding: >-
    Table 4.2 has exceptions. Those on SEGMENTATION also go against section 4.5, by which RPHS is
    "always better than or equal to" its base learner, CBP. The differences are small.
  check: order
  table: "4.2"
  metric: error_pct
  methods: [rphs-gand, rphs-gad, rphs-mcgnd, rphs-mcgd, rphs-separation]
  below: [cbp, tss, multisieving]

mcg-costs-accuracy:
  title: The minimal coded GA does not cost accuracy on every problem
  source: thesis, section 4.4.3
  quote: >-
    there is a small tradeoff in generalization accuracy when MCGs are used. This can be observed
    across all the problems.
  finding: That is true of the variants that divide the validation set, but not of the other two.
  check: order
  table: "4.2"
  metric: error_pct
  methods: [rphs-gand]
  below: [rphs-mcgnd]

cbp-is-fastest:
  title: CBP is not always the fastest
  source: thesis, section 4.4.3
  quote: The training time required by CBP is the shortest of all the algorithms.
  finding: >-
    Table 4.2 has exceptions on SEGMENTATION. There would be none with Table 7.2's time for CBP.
  check: order
  table: "4.2"
  metric: train_seconds
  methods: [cbp]
  below: [multisieving, op, op-pd, rphs-gand, rphs-gad, rphs-mcgnd, rphs-mcgd, rphs-separation]

faster-than-op:
  title: RPHS with the minimal coded GA is not always faster than OP
  source: thesis, section 4.4.3
  quote: >-
    the RPHS algorithm carried out with MCG has shorter training time than the Output Parallelism
    algorithms
  finding: >-
    Table 4.2 has an exception. Also, footnote 7 says that OP's results were taken from another
    paper, while section 3.3.2 says that all the experiments ran on one machine. If the footnote
    covers the times, they cannot be compared.
  check: order
  table: "4.2"
  metric: train_seconds
  methods: [rphs-mcgnd, rphs-mcgd]
  below: [op, op-pd]

recursions-and-classes:
  title: RPHS often needs more recursions than there are classes
  source: thesis, section 4.4.3
  quote: >-
    The number of recursions required by RPHS, on average, is lower than the number of classes in a
    problem
  finding: >-
    Table 4.2's average numbers of recursions do not bear this out problem by problem. It does hold
    for their mean over the five problems.
  check: recursions-and-classes
  table: "4.2"
  methods: [rphs-mcgd]

hahn-coefficients:
  title: HAHN's printed coefficients do not fit its data
  source: thesis, Table 3.1
  finding: >-
    The thesis takes the problem from NIST. Its second coefficient is about a thousand times smaller
    than NIST's, and its last two have changed places. We use NIST's values.
  check: coefficients
  datasets: [hahn1]
  values: [1.078, -1.266e-4, 4.087e-3, -1.43e-6, -5.76e-3, -1.23e-7, 2.40e-4]

bhattacharyya:
  title: Equation 4.16 is not Bhattacharyya's distance
  source: thesis, section 4.3.6
  finding: >-
    The equation adds the roots of the two determinants, where Bhattacharyya's distance multiplies
    them. Two identical sets with unit covariance should be 0 apart, and it gives ½ log ½. We
    multiply them.

mola-p-values:
  title: Equal means are given one-sided p-values of 0.99 and 1.00
  source: MOLA paper, section 3 and Table 1
  finding: >-
    The alternative hypothesis is that MOLA is more accurate, so equal means give a p-value of
    one half. A two-sided test would give about 1 for these two, but the other p-values are
    one-sided. Neither value changes the paper's conclusions.
  check: p-values
  runs: {mola-1: 50, mola-2: 30}

mola-conclusion:
  title: The conclusion says more than Table 1 does
  source: MOLA paper, section 5
  quote: >-
    The MOLA employing a smaller number of networks performed better than OLA and bagging in
    artificial data.
  finding: >-
    That is true against four networks. With 15 or 25, OLA and bagging have an equal or lower error,
    as section 3 itself says.
  check: order
  table: mola-1
  metric: mse
  methods: [mola]
  below: [ola-4, ola-15, ola-25, bagging-4, bagging-15, bagging-25]

mola-weights:
  title: MOLA's weights do not sum to one
  source: MOLA paper, section 2.2 and Figure 2
  finding: >-
    The output is the sum of the networks' outputs, each divided by the distance to its cluster's
    centre. As printed, it grows without limit near a centre, which is where section 3 points to
    MOLA's accuracy. We scale the weights to sum to one.

mola-units:
  title: Table 2's errors are headed 10⁻², but have the size of raw errors
  source: MOLA paper, Table 2
  finding: >-
    Taken at its heading, the table would have errors a hundred times below ours. The paper mentions
    no scaling of the targets, though standardised targets would also give errors of this order. We
    read the numbers as raw errors, without the 10⁻².
  check: units
  table: mola-2
  metric: mse
  methods: [bagging-25]
