"""Write each figure, table and caption as a file of its own, and `main.tex`, which shows them."""

from dataclasses import dataclass, field
from typing import Any

import jinja2

from statcmp.drawing.diagram import Diagram
from statcmp.drawing.figure import Figure
from statcmp.drawing.output.tex import to_tex
from statcmp.drawing.text import wrap
from statcmp.report.folder import Folder
from statcmp.report.method import cited_keys, with_citations
from statcmp.report.paper.references import ARTICLES
from statcmp.report.paper.tables import Table
from statcmp.report.text_files import Plain, to_csv

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    block_start_string="<%",
    block_end_string="%>",
    variable_start_string="<<",
    variable_end_string=">>",
    comment_start_string="<#",
    comment_end_string="#>",
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    undefined=jinja2.StrictUndefined,
)
_TEMPLATES.filters |= {
    "tex": to_tex,
    "stacked": lambda name, width: r"\\".join(map(to_tex, wrap(name, width))),
    "cell": lambda text: to_tex(text.replace("-", "−")),
}


@dataclass
class Paper:
    folder: Folder
    sections: dict[str, list[dict[str, str]]] = field(default_factory=dict)

    def add_figure(self, section: str, name: str, figure: Figure | None, **about: Any) -> None:
        if figure:
            is_diagram = isinstance(figure.content, Diagram)
            formats = ["pdf", "tikz"] if is_diagram else ["pdf"]
            self.folder.add_figure(f"paper/figures/{name}", figure, formats, **about)
            self._add(section, "figure", name, f"figures/{name}.{formats[-1]}", figure.caption)

    def add_table(self, section: str, name: str, table: Table | None) -> None:
        if not table:
            return
        rows = [
            [label, *map(Plain, row)] for label, row in zip(table.rows, table.cells, strict=True)
        ]
        self.folder.write(
            f"paper/tables/{name}.csv", to_csv([[table.corner, *table.columns], *rows])
        )
        pages = list(table.pages())
        for count, (down, across) in enumerate(pages, 1):
            part = f"{name}-{count}" if pages[1:] else name
            tex = _TEMPLATES.get_template("table.tex").render(table=table, down=down, across=across)
            self.folder.write(f"paper/tables/{part}.tex", tex)
            caption = table.caption + f" Part {count} of {len(pages)}." * bool(pages[1:])
            self._add(section, "table", part, f"tables/{part}.tex", caption)

    def finish(self, method: str) -> None:
        articles = {key: ARTICLES[key] for key in cited_keys(method) if key}
        paragraph = with_citations(method, to_tex, lambda keys: rf"~\cite{{{keys}}}")
        self.folder.write("paper/method.tex", paragraph + "\n")
        self.folder.write(
            "paper/references.bib", "\n".join(a.bibtex(k) for k, a in articles.items())
        )
        main = _TEMPLATES.get_template("main.tex").render(sections=self.sections, articles=articles)
        self.folder.write("paper/main.tex", main)

    def _add(self, section: str, kind: str, name: str, file: str, caption: str) -> None:
        self.folder.write(f"paper/captions/{name}.tex", to_tex(caption) + "%\n")
        self.sections.setdefault(section, []).append({"kind": kind, "name": name, "file": file})
