"""A figure with its caption, ready to be shown or saved."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from statcmp.drawing.diagram import Diagram
from statcmp.drawing.output.dot import to_dot
from statcmp.drawing.output.svg import to_svg
from statcmp.drawing.output.tikz import to_tikz
from statcmp.drawing.scene import COLUMN_WIDTH, MUTED, Scene, moved, text_block
from statcmp.drawing.text import LINE_HEIGHT, wrap
from statcmp.errors import StatcmpError


@dataclass(frozen=True, repr=False)
class Figure:
    """A diagram or a plot. It draws itself in a notebook."""

    content: Diagram | Scene
    caption: str

    def save(self, path: str | Path, *, caption: bool = True) -> None:
        """Write the figure as `.svg`, `.pdf`, `.tikz` or `.dot`, with its caption below it."""
        path = Path(path)
        path.write_bytes(self.render(path.suffix.lower().removeprefix("."), caption=caption))

    def render(self, format: str, *, caption: bool = False) -> bytes:
        """Return the bytes of a file in this format."""
        if format == "dot" and isinstance(self.content, Diagram):
            return to_dot(self.content, self.caption).encode()
        scene = self._captioned() if caption else self.scene
        if format == "svg":
            return to_svg(scene, self.caption).encode()
        if format == "tikz":
            return to_tikz(scene).encode()
        if format == "pdf":
            from statcmp.drawing.output.pdf import to_pdf  # slow to import

            return to_pdf(scene, self.caption)
        raise StatcmpError(
            f'A figure cannot be saved as ".{format}". '
            "End the file's name in .svg, .pdf, .tikz or, for a diagram, .dot."
        )

    @cached_property
    def scene(self) -> Scene:
        return self.content.scene() if isinstance(self.content, Diagram) else self.content

    def _captioned(self) -> Scene:
        width = max(self.scene.width, COLUMN_WIDTH)
        lines = wrap(self.caption, width - 6)
        height = (len(lines) + 1) * LINE_HEIGHT
        caption = text_block(3, self.scene.height + height / 2, lines, colour=MUTED)
        centred = [moved(shape, (width - self.scene.width) / 2) for shape in self.scene.shapes]
        return Scene(width, self.scene.height + height, centred + caption)

    def _repr_svg_(self) -> str:
        return self.render("svg", caption=True).decode()

    def __repr__(self) -> str:
        return f"<Figure: {self.caption}>"
