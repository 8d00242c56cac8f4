"""Which column is which: from the settings `columns`, `shape` and `layout`, else the header."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from statcmp.errors import suggest
from statcmp.model import Ints
from statcmp.phrases import listed
from statcmp.reading.batch import UNNAMED, Context
from statcmp.reading.layout import match_layout, match_path
from statcmp.reading.questions import Answer, Question
from statcmp.reading.tables.groups import combine
from statcmp.reading.tables.sheet import Column, Sheet
from statcmp.reading.tables.titles import ROLE_TITLES, is_titled, key_of, role_of
from statcmp.settings.stages import ReadSettings

_MEANINGS = {"unused": "leave out {}", "algorithms": "a column for each algorithm"}
_FRACTION = r"^[+-]?\d*[.,]\d*[1-9]\d*([eE][+-]?\d+)?$"


@dataclass
class Table:
    """A sheet, and what is known of its columns."""

    sheet: Sheet
    context: Context
    roles: dict[str, list[Column]]
    given: set[str] = field(default_factory=set)  # the roles that the user assigned
    rows: str = ""  # what `shape` says that a row is
    fixed: dict[str, str] = field(default_factory=dict)  # names from the path or the sheet's name
    problem: str = UNNAMED  # where nothing else names it
    # In a wide table, what the titles of the values name: by role, one name for each column.
    across: dict[str, list[str]] = field(default_factory=dict)

    def __contains__(self, role: str) -> bool:
        return role in self.roles or role in self.fixed or role in self.across

    def __getitem__(self, role: str) -> Column:
        return self.roles[role][0]

    def having(self, *roles: str) -> list[Column]:
        return [column for role in roles for column in self.roles.get(role, [])]

    def title(self, role: str) -> str:
        return self[role].title if role in self.roles else ""

    def groups(self, *roles: str) -> Ints:
        """Number the rows by their cells in the columns with these roles."""
        return combine(len(self.sheet), *(column.codes for column in self.having(*roles)))

    def in_order(self, columns: Sequence[Column]) -> list[Column]:
        return list(filter(set(columns).__contains__, self.sheet.columns))

    def follows_values(self, column: Column) -> bool:
        """Tell a column that stands after the values, as outcomes do, and parameters seldom."""
        return column is not self.in_order([column, *self.having("value")[-1:]])[0]

    @property
    def spare(self) -> list[Column]:
        used = set(self.having(*self.roles))
        return [c for c in self.sheet.columns if c not in used and is_titled(c.title)]

    @property
    def numeric(self) -> list[Column]:
        return [column for column in self.spare if column.is_numeric and not column.is_empty]

    @property
    def textual(self) -> list[Column]:
        return [column for column in self.spare if not column.is_numeric]

    @property
    def is_exported(self) -> bool:
        """Whether `statcmp.read` made this table, which is then read as it was written."""
        is_whole = self.sheet.has("function", "dimension", "instance", "maximize")
        return is_whole or "separate_budgets" in self

    def assigning(self, role: str, *columns: Column) -> Answer:
        """Make the answer that gives columns a role, beside any that already name a row so."""
        earlier = self.having(role) if role in ("algorithm", "problem") else []
        titles = titles_of([*earlier, *columns])
        meaning = _MEANINGS.get(role, "the {role} from {}").format(listed(titles, 4), role=role)
        is_list = titles[1:] or role in _MEANINGS
        return Answer(meaning, {"columns": {role: titles if is_list else titles[0]}})

    def ask(self, doubt: str, answers: Sequence[Answer] = (), row: int | None = None) -> Question:
        return self.sheet.question(doubt, list(answers), row)

    def note(self, rows: Any, finding: str, action: str) -> None:
        self.context.note_lines(self.sheet.name, self.sheet.lines[rows], finding, action)

    def record_uses(self) -> None:
        """Tell the context what each column was taken for, which is "" if it was not used."""
        words = {role: role.replace("_", " ") for role in self.roles} | {"unused": ""}
        words["value"] = f"values by {' and '.join(self.across)}" if self.across else "value"
        uses = {column: words[role] for role, own in self.roles.items() for column in own}
        shown = [c for c in self.sheet.columns if c in uses or is_titled(c.title)]
        self.context.column_uses[self.sheet.name] = [(c.title, uses.get(c, "")) for c in shown]


def titles_of(columns: Sequence[Column]) -> list[str]:
    return [column.title for column in columns]


def named_columns(settings: ReadSettings) -> dict[str, list[str]]:
    return {r: [own] if isinstance(own, str) else own for r, own in settings.columns.items() if own}


def find_roles(sheet: Sheet, context: Context) -> Table:
    layout, shape = context.settings.layout, context.settings.shape
    named = named_columns(context.settings)
    named |= {"step": ["step"]} if shape.get("sheets") == "step" else {}
    named["unused"] = [title for title in named.get("unused", []) if sheet.has(title)]
    roles = {r: [sheet[t] for t in own] for r, own in named.items() if own and sheet.has(*own)}
    table = Table(sheet, context, roles, set(roles), shape.get("rows", ""))
    if not (sheet.is_alone or "sheets" in shape):
        table.fixed = match_layout(layout, f"{sheet.file.path}/{sheet.tab}")
        table.problem = UNNAMED if table.fixed else sheet.tab
    table.fixed = table.fixed or match_path(layout, sheet.file.path)
    if sheet.tab and shape.get("sheets", "step") != "step":
        table.fixed[shape["sheets"]] = sheet.tab
    claims = {column: key_of(column.title) for column in table.spare if role_of(column.title)}
    for role, titles in ROLE_TITLES.items():  # "fun" may have either of two roles
        found = [c for c, key in claims.items() if key in titles and c not in table.having(*roles)]
        if found and role not in roles and (own := _titled_as(role, found, table)):
            roles[role] = own
    for stand_in in ("function", "instance"):
        if "problem" not in table and stand_in in roles.keys() - table.given:
            roles["problem"] = roles.pop(stand_in)
    for role in (role for role in named if role not in ("unused", "solved", "budget", "step")):
        if role not in table and role.removesuffix("s") not in table:  # a table may lack the others
            title = next(title for title in named[role] if not sheet.has(title))
            advice = suggest(title, sheet.titles)
            raise table.ask(f'no column "{title}", which `columns` names. {advice}')
    return table


def _titled_as(role: str, columns: list[Column], table: Table) -> list[Column]:
    """Choose among the columns whose titles claim a role."""
    # One letter is a role only in a long table: in a wide one, D may follow A, B and C.
    found = [column for column in columns if key_of(column.title)[1:] or "algorithm" in table]
    own = [column for column in found if key_of(column.title) == ROLE_TITLES[role][0]]
    if role == "value" and found:  # an empty "value" with no numbers beside it holds failed runs
        own = [column for column in own if not (column.is_empty and table.numeric)]
        found = [column for column in found if column.is_numeric and not column.is_empty]
    elif role in ("algorithm", "function") and not own:  # "Heuristic" or "fun" may head results
        found = [column for column in found if not column.matches(_FRACTION).any()]
    if len(own) > 1:
        raise table.sheet.error(f'two columns could each be the "{role}". Rename one.')
    if not own and len(found) > 1 and role == "evaluations":
        answers = [table.assigning(role, column) for column in found]
        raise table.ask(f'{listed(titles_of(found))} could each be the "{role}".', answers)
    return own or sorted(found, key=lambda c: ROLE_TITLES[role].index(key_of(c.title)))[:1]
