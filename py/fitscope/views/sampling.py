"""How a slope varies from sample to sample: about a known line, or in resamples of given points."""

from typing import Literal

from ..stats.inference import Errors
from ..stats.repeated_samples import Shape
from .progress import Progress
from .sample import Sample
from .sampling_data import bootstrapped, shuffled
from .sampling_line import simulated
from .sampling_reply import Bootstrapped, Shuffled, Simulated

PREVIEWS = {
    "empty": [{"samples": count} for count in (1, 100, 1000)],
    **{
        example: [{"method": method, "samples": 1000} for method in ("shuffle", "bootstrap")]
        for example in ("few", "anscombe-1", "penguin-bills")
    },
}


def view(
    sample: Sample,
    samples: int,
    seed: int = 0,
    method: Literal["shuffle", "bootstrap"] | None = None,
    intercept: float = 2.0,
    slope: float = 0.5,
    n: int = 20,
    noise: float = 2.0,
    shape: Shape = "normal",
    errors: Errors = "classical",
    progress: Progress = None,
) -> Simulated | Shuffled | Bootstrapped:
    """With a `method`, the sample's points are resampled. With none, the true line is sampled."""
    if method == "shuffle":
        return shuffled(sample, samples, seed, progress)
    if method == "bootstrap":
        return bootstrapped(sample, samples, seed, progress)
    return simulated(
        sample,
        intercept=intercept,
        slope=slope,
        n=n,
        noise=noise,
        shape=shape,
        errors=errors,
        count=samples,
        seed=seed,
    )
