from random import Random

import numpy as np

from ...methods.coordinate_descent import soft_threshold
from ..exercise import Answer, Arguments, Case, Exercise, Picture, Slip

STUB = '''\
import numpy as np


def lasso_update(z: list[float], lam: float) -> list[float]:
    """Return the new coefficient for each value in z."""
    raise NotImplementedError
'''

SOLUTION = """\
import numpy as np


def lasso_update(z, lam):
    # Move towards zero by lam / 2, and stop on reaching it.
    size = np.maximum(np.abs(z) - lam / 2, 0)
    return (np.sign(z) * size).tolist()
"""


def update(z: list[float], lam: float) -> Answer:
    return [float(w) for w in soft_threshold(np.array(z), np.array(lam / 2))]


def generate(random: Random, size: int) -> Case:
    lam = round(random.uniform(0.5, 2) * size, 1)
    # The corners are where a solution most often goes wrong, and they complete the picture.
    z = [-lam / 2, lam / 2]
    for low, high in [(-2, -0.6), (-0.45, -0.05), (0.05, 0.45), (0.6, 2)]:
        z.append(round(lam * random.uniform(low, high), 2))
    random.shuffle(z)
    return Case(f"λ = {lam:g}, in any order", {"z": z, "lam": lam})


def picture(arguments: Arguments, expected: Answer, actual: Answer | None) -> Picture:
    z = arguments["z"]
    order = sorted(range(len(z)), key=z.__getitem__)
    return {
        "xLabel": "z",
        "yLabel": "w",
        "points": {"x": z, "y": expected},
        "x": [z[i] for i in order],
        "expected": [expected[i] for i in order],
        "actual": [actual[i] for i in order] if actual else None,
    }


EXERCISE = Exercise(
    order=4,
    title="The lasso's soft threshold",
    statement=(
        "Coordinate descent updates one coefficient at a time. If least squares would set it to "
        "z, and its column has unit length, the lasso picks the w that minimizes (w − z)² + λ|w|. "
        "Return that w for each value in `z`, as a plain list. `lam` is λ."
    ),
    formula="w = sign(z) · max(|z| − λ/2, 0)",
    function="lasso_update",
    stub=STUB,
    solution=SOLUTION,
    reference=update,
    visible=[
        Case("λ = 2", {"z": [-3.0, -1.0, -0.5, 0.5, 1.0, 3.0], "lam": 2.0}),
        Case("No penalty", {"z": [-2.0, 0.0, 1.5], "lam": 0.0}),
    ],
    generate=generate,
    slips=[
        Slip(
            "The threshold is λ/2, not λ: the derivative of (w − z)² brings a 2.",
            lambda z, lam: update(z, 2 * lam),
        ),
        Slip(
            "That is a hard threshold. The values that survive must also move towards 0 by λ/2.",
            lambda z, lam: np.where(np.abs(z) > lam / 2, z, 0),
        ),
        Slip(
            "That is a hard threshold. The values that survive must also move towards 0 by λ/2.",
            lambda z, lam: np.where(np.abs(z) >= lam / 2, z, 0),
        ),
        Slip(
            "The sign is lost. A negative z gives a negative coefficient.",
            lambda z, lam: np.abs(update(z, lam)),
        ),
        Slip(
            "Every negative value has become 0. Shrink `abs(z)`, then put the sign back.",
            lambda z, lam: np.maximum(update(z, lam), 0),
        ),
        Slip(
            "Small values cross zero and come out on the other side. They must stop at 0.",
            lambda z, lam: z - np.sign(z) * lam / 2,
        ),
        Slip(
            "That is ridge's update, which scales a coefficient and never makes it 0.",
            lambda z, lam: np.divide(z, 1 + lam),
        ),
    ],
    labels=lambda arguments: [f"z = {value:g}".replace("-", "−") for value in arguments["z"]],
    picture=picture,
)
