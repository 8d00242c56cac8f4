"""The settings that choose among what was read, such as `algorithms` and `problems`."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from statcmp.errors import StatcmpError, suggest
from statcmp.settings.stages import Selection


def require_known(setting: str, keys: Iterable[str], names: Collection[str]) -> None:
    for key in keys:
        if key not in names:
            advice = suggest(key, dict.fromkeys(names))
            raise StatcmpError(f'The setting "{setting}" names "{key}", which no log has. {advice}')


def select(setting: str, chosen: Selection, names: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """Return the things that stay, each with its new name or "". They go by several names each."""
    items = chosen if isinstance(chosen, list) else [chosen or {}]
    wanted: dict[str, str | None] = {item: "" for item in items if isinstance(item, str)}
    wanted |= {old: new or None for i in items if isinstance(i, dict) for old, new in i.items()}
    require_known(setting, wanted, [name for own in names.values() for name in own])
    default = None if isinstance(chosen, list) else ""
    found = {t: next((wanted[n] for n in own if n in wanted), default) for t, own in names.items()}
    if not (kept := {thing: name for thing, name in found.items() if name is not None}):
        raise StatcmpError(f'The setting "{setting}" leaves nothing to compare. Keep at least one.')
    return kept
