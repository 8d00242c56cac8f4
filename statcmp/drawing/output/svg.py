"""Scenes as SVG."""

import re
from functools import lru_cache
from html import escape

from statcmp.drawing.scene import WHITE, Box, Paint, Path, Scene, Shape, Text
from statcmp.drawing.text import FONT_SIZE, code_point

PIXELS_A_POINT = 2
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_svg(scene: Scene, description: str = "") -> str:
    width, height = scene.width, scene.height
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.1f} {height:.1f}" '
        f'width="{width * PIXELS_A_POINT:.0f}" height="{height * PIXELS_A_POINT:.0f}" '
        f'font-family="DejaVu Sans,Verdana,sans-serif" font-size="{FONT_SIZE}" '
        'stroke-linejoin="round" text-rendering="geometricPrecision">',
        f"<desc>{_escaped(description)}</desc>",
        f'<rect width="100%" height="100%" fill="{WHITE}"/>',
        *map(_element, scene.shapes),
        "</svg>\n",
    ])  # fmt: skip


def _element(shape: Shape) -> str:
    if not isinstance(shape, Path):
        return _text(shape) if isinstance(shape, Text) else _box(shape)
    points, paint, curved, (x, y) = shape
    # Short paths are grid lines and markers, which recur in every plot.
    outline = (_short_outline if len(points) == 4 or x else _outline)(points, paint, curved)
    return (
        f'<path transform="translate({x:.1f} {y:.1f})" {outline}/>'
        if x or y
        else f"<path {outline}/>"
    )


def _box(box: Box) -> str:
    return (
        f'<rect x="{box.x:.1f}" y="{box.y:.1f}" width="{box.width:.1f}" height="{box.height:.1f}" '
        f'rx="{box.radius:g}"{_attributes(box.paint)}/>'
    )


@lru_cache(maxsize=1024)
def _text(shape: Text) -> str:
    x, y, text, anchor, colour, upright = shape
    style = f' text-anchor="{anchor}"' * (anchor != "start") + f' fill="{colour}"'
    turn = f' transform="rotate(-90 {x:.1f} {y:.1f})"' if upright else ""
    return f'<text x="{x:.1f}" y="{y:.1f}"{style}{turn}>{_escaped(text)}</text>'


def _outline(points: tuple[float, ...], paint: Paint, curved: bool) -> str:
    steps = "M%.1f %.1f" + "LC"[curved] + "%.1f %.1f " * (len(points) // 2 - 1)
    return f'd="{steps % points}{"Z" if paint.fill else ""}"{_attributes(paint)}'


_short_outline = lru_cache(maxsize=1024)(_outline)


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
