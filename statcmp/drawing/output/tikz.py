"""Scenes as TikZ pictures, whose text is set in the document's sans-serif font."""

from statcmp.drawing.output.tex import to_tex
from statcmp.drawing.scene import Box, Paint, Path, Scene, Shape, Text

_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}


def to_tikz(scene: Scene) -> str:
    return "\n".join([
        r"\begin{tikzpicture}[x=1pt, y=-1pt, line join=round, inner sep=0pt,",
        r"    font=\fontsize{7}{8}\selectfont\sffamily]",
        rf"\useasboundingbox (0,0) rectangle ({scene.width:.1f},{scene.height:.1f});",
        *map(_command, scene.shapes),
        "\\end{tikzpicture}%\n",
    ])  # fmt: skip


def _command(shape: Shape) -> str:
    match shape:
        case Path(points, paint, form, origin):
            point, curved = "(%.1f,%.1f)", form == "curves"
            step = f" .. controls {point} and {point} .. {point}" if curved else f" -- {point}"
            route = (point + step * ((len(points) - 2) // (6 if curved else 2))) % points
            shift = f", shift={{{point % origin}}}" * any(origin)
            return rf"\path[{_options(paint)}{shift}] {route}{' -- cycle' if paint.fill else ''};"
        case Box(x, y, width, height, paint, radius):
            return (
                rf"\path[{_options(paint)}, rounded corners={radius:g}pt] ({x:.1f},{y:.1f}) "
                f"rectangle +({width:.1f},{height:.1f});"
            )
        case Text(x, y, text, anchor, colour, upright):
            options = f"anchor={_ANCHORS[anchor]}, text={_colour(colour)}, rotate={90 * upright}"
            return rf"\node[{options}] at ({x:.1f},{y:.1f}) {{{to_tex(text)}}};"


def _options(paint: Paint) -> str:
    options = []
    if paint.stroke:
        options += [f"draw={_colour(paint.stroke)}", f"line width={paint.width:g}pt"]
    if paint.dash:
        options.append("dash pattern=" + "on %gpt off %gpt " * (len(paint.dash) // 2) % paint.dash)
    if paint.fill:
        options += [f"fill={_colour(paint.fill)}", f"fill opacity={paint.opacity:g}"]
    return ", ".join(options)


def _colour(code: str) -> str:
    red, green, blue = bytes.fromhex(code[1:])
    return f"{{rgb,255:red,{red};green,{green};blue,{blue}}}"
