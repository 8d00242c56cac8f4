"""What all figures of a report share."""

from dataclasses import dataclass

from statcmp.drawing.marks import Marks
from statcmp.settings.stages import FigureSettings


@dataclass(frozen=True)
class Look:
    marks: Marks
    settings: FigureSettings
