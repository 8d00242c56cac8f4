"""Scenes as PDF, with the font embedded and the same bytes every time."""

from functools import cache

from reportlab.lib.colors import HexColor
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

from statcmp.drawing.scene import Box, Paint, Path, Scene, Text
from statcmp.drawing.text import FONT_SIZE, font, in_font, width_of

_SHARE_BEFORE_ANCHOR = {"start": 0.0, "middle": 0.5, "end": 1.0}
_colour = cache(HexColor)


def to_pdf(scene: Scene, description: str = "") -> bytes:
    registerFont(font())
    canvas = Canvas(
        None,
        pagesize=(scene.width, scene.height),
        invariant=True,
        initialFontName=font().fontName,
        initialFontSize=FONT_SIZE,
    )
    canvas.setDateFormatter(lambda *_: "")
    canvas.setCreator("statcmp")
    canvas.setAuthor("")
    canvas.setTitle("")
    canvas.setSubject(description)
    canvas.setLineJoin(1)
    canvas.transform(1, 0, 0, -1, 0, scene.height)
    for shape in scene.shapes:
        canvas.saveState()
        match shape:
            case Path():
                _draw_path(canvas, shape)
            case Box(x, y, width, height, paint, radius):
                canvas.roundRect(x, y, width, height, radius, **_use(canvas, paint))
            case Text(x, y, text, anchor, colour, upright):
                canvas.transform(*((0, -1, -1, 0) if upright else (1, 0, 0, -1)), x, y)
                canvas.setFillColor(_colour(colour))
                canvas.drawString(-_SHARE_BEFORE_ANCHOR[anchor] * width_of(text), 0, in_font(text))
        canvas.restoreState()
    return canvas.getpdfdata()


def _draw_path(canvas: Canvas, shape: Path) -> None:
    canvas.translate(*shape.origin)
    path = canvas.beginPath()
    path.moveTo(*shape.points[:2])
    extend, stride = (path.curveTo, 6) if shape.form == "curves" else (path.lineTo, 2)
    for start in range(2, len(shape.points), stride):
        extend(*shape.points[start : start + stride])
    if shape.paint.fill:
        path.close()
    canvas.drawPath(path, **_use(canvas, shape.paint))


def _use(canvas: Canvas, paint: Paint) -> dict[str, bool]:
    if paint.stroke:
        canvas.setStrokeColor(_colour(paint.stroke))
        canvas.setLineWidth(paint.width)
    if paint.dash:
        canvas.setDash(list(paint.dash))
    if paint.fill:
        canvas.setFillColor(_colour(paint.fill), alpha=paint.opacity)
    return {"stroke": bool(paint.stroke), "fill": bool(paint.fill)}
