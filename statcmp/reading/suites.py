"""What is known of the benchmark suites, and their logs do not say."""

import re
from itertools import combinations_with_replacement
from math import isqrt

_BBOB = (  # as IOHexperimenter names the functions
    "Sphere Ellipsoid Rastrigin BuecheRastrigin LinearSlope AttractiveSector StepEllipsoid "
    "Rosenbrock RosenbrockRotated EllipsoidRotated Discus BentCigar SharpRidge DifferentPowers "
    "RastriginRotated Weierstrass Schaffers10 Schaffers1000 GriewankRosenbrock Schwefel "
    "Gallagher101 Gallagher21 Katsuura LunacekBiRastrigin"
)
_W_MODELS = ("Dummy1", "Dummy2", "Neutrality", "Epistasis", *(f"Ruggedness{i}" for i in "123"))
_PBO = (
    *("OneMax", "LeadingOnes", "Linear"),
    *(base + model for base in ("OneMax", "LeadingOnes") for model in _W_MODELS),
    *("LABS", "IsingRing", "IsingTorus", "IsingTriangular", "MIS", "NQueens"),
    *("ConcatenatedTrap", "NKLandscapes"),
)
BBOB, PBO = dict(enumerate(_BBOB.split(), 1)), dict(enumerate(_PBO, 1))
_BBOB_GROUPS = {  # by last function
    5: "separable",
    9: "low or moderate conditioning",
    14: "high conditioning, unimodal",
    19: "multimodal, global structure",
    24: "multimodal, weak structure",
}
_OBJECTIVE_GROUPS = ("separable", "moderate", "ill-conditioned", "multimodal", "weakly structured")
_BIOBJECTIVE_GROUPS = {  # its 55 functions are the pairs of ten, two from each group
    function: f"{_OBJECTIVE_GROUPS[first // 2]} and {_OBJECTIVE_GROUPS[second // 2]}"
    for function, (first, second) in enumerate(combinations_with_replacement(range(10), 2), 1)
}


def suite_of(family: str) -> str:
    match = re.fullmatch(r"(bbob[\w-]*|sbox-cost|ma-bbob|pbo|cec\d{4}) f\d+( .*)?", family)
    return match[1] if match else ""


def targets_of(suite: str) -> tuple[float, ...] | None:
    """Return COCO's 58 targets for the suites with two objectives."""
    if not suite.startswith("bbob-biobj"):
        return None
    above = [10 ** (-tenths / 10) for tenths in range(51)]
    return *above, 0.0, *(-(10 ** (-tenths / 10)) for tenths in range(50, 39, -2))


def group_of(family: str) -> str:
    if match := re.fullmatch(r"bbob-biobj(?:-ext)? f(\d\d?)", family):
        return _BIOBJECTIVE_GROUPS.get(int(match[1]), "")
    match = re.fullmatch(
        r"(?:bbob|bbob-boxed|bbob-largescale|bbob-mixint|sbox-cost) f(\d\d?)", family
    )
    groups = (group for last, group in _BBOB_GROUPS.items() if match and int(match[1]) <= last)
    return next(groups, "")


def pbo_optimum(function: int, dimension: int) -> float | None:
    """Return the best untransformed value of a PBO function, where a formula gives it."""
    n = max(dimension, 0)
    w_models = [n // 2, n * 9 // 10, n // 3, n, (n + 1) // 2 + 1, n, n]
    optima = [n, n, n * (n + 1) // 2, *w_models, *w_models]
    if function == 23 and n >= 16:  # the Ising models, 19 to 21, changed their scale over time
        return isqrt(n)
    return dict(enumerate(optima, 1)).get(function)
