"""Ridge, lasso and elastic net: single fits, whole paths and cross-validation.

Every solver works on a `Problem`, whose columns and response have unit length, and takes the
penalty per row, α = λ/n. A training fold then has the same α as the whole data.
"""
