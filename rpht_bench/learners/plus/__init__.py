"""The learners beyond the papers. Start with `estimators`, which says what each one fits.

`blend` holds the scikit-learn interface. The members are `additive` with its `trend`, `rules`,
`machines` and `embedding`. A machine is made of a `metric`, `kernels` and the recursive `solver`.
All members learn from one `problem`, with its `targets`, `links` and `encodings`.
"""
