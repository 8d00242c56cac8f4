"""Scenes as SVG."""

import re
from functools import lru_cache
from html import escape
from zlib import crc32

from statcmp.drawing.scene import INK, WHITE, Box, Form, Paint, Path, Scene, Shape, Text
from statcmp.drawing.text import FONT_SIZE, code_point

PIXELS_A_POINT = 2
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_svg(scene: Scene, description: str = "") -> str:
    width, height = scene.width, scene.height
    definitions: dict[str, str] = {}
    elements = [_element(shape, definitions) for shape in scene.shapes]
    return "\n".join([
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'viewBox="0 0 {width:.1f} {height:.1f}" '
        f'width="{width * PIXELS_A_POINT:.0f}" height="{height * PIXELS_A_POINT:.0f}" '
        f'font-family="DejaVu Sans,Verdana,sans-serif" font-size="{FONT_SIZE}" '
        f'fill="{INK}" stroke-linejoin="round" text-rendering="geometricPrecision">',
        f"<desc>{_escaped(description)}</desc>",
        f'<rect width="100%" height="100%" fill="{WHITE}"/>',
        f"<defs>{''.join(definitions.values())}</defs>",
        *elements,
        "</svg>\n",
    ])  # fmt: skip


def _element(shape: Shape, definitions: dict[str, str]) -> str:
    if not isinstance(shape, Path):
        return _text(shape) if isinstance(shape, Text) else _box(shape)
    points, paint, form, (x, y) = shape
    if x or y:  # a marker, which is defined once
        name, definitions[name] = _definition(points, paint, form)
        return f'<use xlink:href="#{name}" x="{x:.1f}" y="{y:.1f}"/>'
    return f"<path {(_straight_line if len(points) == 4 else _outline)(points, paint, form)}/>"


def _outline(points: tuple[float, ...], paint: Paint, form: Form) -> str:
    count = len(points) // 2 - 1
    steps = ("C" if form == "curves" else "L") + "%.1f %.1f " * count
    if form == "stairs":  # each step needs only the coordinate that changes
        steps = "H%.1f" + "V%.1fH%.1f" * (count // 2)
        points = (*points[:2], *(points[2 * step + 1 - step % 2] for step in range(1, count + 1)))
    return f'd="{("M%.1f %.1f" + steps) % points}{"Z" if paint.fill else ""}"{_attributes(paint)}'


_straight_line = lru_cache(maxsize=1024)(_outline)  # grid lines recur in every plot


@lru_cache(maxsize=256)
def _definition(points: tuple[float, ...], paint: Paint, form: Form) -> tuple[str, str]:
    """Name a path by its content, since a notebook puts many figures into one page."""
    outline = _outline(points, paint, form)
    name = f"m{crc32(outline.encode()):x}"
    return name, f'<path id="{name}" {outline}/>'


def _box(box: Box) -> str:
    return (
        f'<rect x="{box.x:.1f}" y="{box.y:.1f}" width="{box.width:.1f}" height="{box.height:.1f}" '
        f'rx="{box.radius:g}"{_attributes(box.paint)}/>'
    )


@lru_cache(maxsize=1024)
def _text(shape: Text) -> str:
    x, y, text, anchor, colour, upright = shape
    style = f' text-anchor="{anchor}"' * (anchor != "start") + f' fill="{colour}"' * (colour != INK)
    turn = f' transform="rotate(-90 {x:.1f} {y:.1f})"' if upright else ""
    return f'<text x="{x:.1f}" y="{y:.1f}"{style}{turn}>{_escaped(text)}</text>'


@lru_cache(maxsize=1024)
def _attributes(paint: Paint) -> str:
    text = f' fill="{paint.fill or "none"}"'
    if paint.opacity < 1:
        text += f' fill-opacity="{paint.opacity:.2f}"'
    if paint.stroke:
        text += f' stroke="{paint.stroke}" stroke-width="{paint.width:g}"'
    if paint.dash:
        text += f' stroke-dasharray="{" ".join(map(str, paint.dash))}"'
    return text


def _escaped(text: str) -> str:
    return escape(_NOT_IN_XML.sub(lambda match: code_point(match[0]), text), quote=False)
