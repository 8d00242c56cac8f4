"""One colour, marker and dash for each algorithm. Marker and dash alone tell 56 of them apart."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import cos, sin, tau

from statcmp.drawing.scene import WHITE, Box, Paint, Path, Scene, Shape

# Okabe and Ito's colours for colour-blind readers, with a wine red for their faint yellow.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#000000", "#cc79a7", "#e69f00", "#56b4e9", "#882255")
_DASHES = ((), (3.5, 1.5), (1.0, 1.2), (3.5, 1.2, 1.0, 1.2))


def _polygon(corners: int, turn: float, *radii: float) -> tuple[tuple[float, float], ...]:
    angles = [tau * (corner / corners + turn) for corner in range(corners)]
    return tuple(
        (radii[index % len(radii)] * sin(angle), -radii[index % len(radii)] * cos(angle))
        for index, angle in enumerate(angles)
    )


_OUTLINES = (
    (),  # a circle
    _polygon(4, 1 / 8, 2.5),
    _polygon(3, 0, 2.6),
    _polygon(4, 0, 2.5),
    _polygon(3, 1 / 2, 2.6),
    _polygon(10, 0, 2.8, 1.3),
    _polygon(8, 1 / 8, 2.9, 1.0),
)


@dataclass(frozen=True)
class Mark:
    index: int

    @property
    def colour(self) -> str:
        return _COLOURS[self.index % len(_COLOURS)]

    @cached_property
    def line(self) -> Paint:
        return Paint(self.colour, 0.9, _DASHES[self.index // (2 * len(_OUTLINES)) % len(_DASHES)])

    def at(self, x: float, y: float) -> Shape:
        outline, paint = self._marker
        if not outline:
            return Box(x - 1.9, y - 1.9, 3.8, 3.8, paint, 1.9)
        return Path(outline, paint, "lines", (x, y))

    @cached_property
    def _marker(self) -> tuple[tuple[float, ...], Paint]:
        hollow, kind = divmod(self.index % (2 * len(_OUTLINES)), len(_OUTLINES))
        return sum(_OUTLINES[kind], ()), Paint(
            self.colour, 0.6, fill=WHITE if hollow else self.colour
        )

    def swatch(self) -> Scene:
        return Scene(7, 7, [self.at(3.5, 3.5)])


Marks = dict[str, Mark]


def marks_for(algorithms: Iterable[str]) -> Marks:
    return {name: Mark(index) for index, name in enumerate(algorithms)}
