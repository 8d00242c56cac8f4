"""Measure and wrap text in the figures' one font, so that layouts are the same on any machine."""

import re
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from reportlab.pdfbase.ttfonts import TTFont

FONT_SIZE = 6.5
LINE_HEIGHT = 8.5


@cache
def font() -> TTFont:
    """Load the DejaVu Sans that matplotlib ships, without the cost of importing it."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    path = Path(spec.origin).parent / "mpl-data/fonts/ttf/DejaVuSans.ttf"
    return TTFont("DejaVuSans", path, asciiReadable=False)  # else a PDF embeds all of ASCII


def code_point(character: str) -> str:
    """Spell out a character that cannot be set, so that names stay distinct."""
    return f"[U+{ord(character):04X}]"


def in_font(text: str) -> str:
    glyphs = font().face.charToGlyph
    return "".join(each if ord(each) in glyphs else code_point(each) for each in text)


@lru_cache(maxsize=4096)
def width_of(text: str) -> float:
    return font().stringWidth(in_font(text), FONT_SIZE)


@lru_cache(maxsize=4096)
def wrap(text: str, width: float) -> tuple[str, ...]:
    """Break text into lines: after a space or a separator if possible, else anywhere."""
    lines = [""]
    for word in re.findall(r"[^\s_/,-]*(?:[\s_/,-]+|$)", text):
        for piece in [word] if width_of(word.rstrip()) <= width else word:
            if lines[-1] and width_of((lines[-1] + piece).rstrip()) > width:
                lines.append("")
            lines[-1] += piece
    return tuple(line.rstrip() for line in lines)
