"""The Gram matrix of tall data, and its scaling, without making a standardized copy of it."""

import numpy as np

from ..model.data import Data
from ..numerics.arrays import Floats, gram
from ..numerics.centring import Scaling, is_usual

_BLOCK_CELLS = 1 << 17


def standardized_gram(data: Data) -> tuple[Floats, Scaling] | None:
    """For the columns and then y. None if one is constant or extreme, and needs `standardize`."""
    n, p = data.X.shape
    size = min(max(_BLOCK_CELLS // p, 2048), n)
    block, products, sums = np.empty((p + 1, size)), np.zeros((p + 1, p + 1)), np.zeros(p + 1)
    with np.errstate(over="ignore", invalid="ignore"):
        centre = np.append(np.einsum("np->p", data.X), data.y.sum()) / n
        for start in range(0, n, size):
            rows, run = block[:, : n - start], slice(start, start + size)
            np.subtract(data.X[run].T, centre[:-1, None], out=rows[:-1])
            np.subtract(data.y[run], centre[-1], out=rows[-1])
            products += gram(rows)
            sums += np.einsum("pn->p", rows)
        drift = sums / n
        products -= sums * drift[:, None]
        scale = np.sqrt(products.diagonal() / n)
    if not (is_usual(scale.min()) and is_usual(scale.max()) and (np.abs(drift) < scale).all()):
        return None
    products /= scale * scale[:, None]
    return products, Scaling(centre, drift, scale, np.zeros(p + 1, dtype=bool))
