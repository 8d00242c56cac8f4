"""Read sources, through the cache if there is one, and resolve them into a catalog."""

import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pyarrow as pa

from statcmp.chunks import grouped
from statcmp.errors import StatcmpError, suggest
from statcmp.reading import cache as disk
from statcmp.reading.batch import KNOWN, Context
from statcmp.reading.catalog import Catalog
from statcmp.reading.overview import outcome_of
from statcmp.reading.parse import parse
from statcmp.reading.questions import Question, offer
from statcmp.reading.resolve.study import resolve
from statcmp.reading.sources import Source
from statcmp.reading.tables.roles import named_columns
from statcmp.reading.tables.titles import plain
from statcmp.settings.stages import ReadSettings


def ingest(
    sources: Sequence[Source],
    settings: ReadSettings,
    *,
    cache: Path | None = None,
    salt: str = "",
    threads: int = 1,
    progress: Callable[[str], None] | None = None,
) -> Catalog:
    """Read logs into a catalog. `progress` is told of each source that is opened.

    `cache` is a folder that keeps each source's runs until the source, `salt`, or a setting for
    reading it changes. Without it, all points stay in memory.
    """
    inputs = grouped(sources, lambda source: source.input).items()
    files = {name: [f for s in own for f in s.files if not f.skipped] for name, own in inputs}

    def fetch(source: Source, chosen: ReadSettings) -> Context:
        context = Context(chosen, source.input, files[source.input], source.whole)
        stem = cache / disk.key_of(source, chosen, salt) if cache and chosen is settings else None
        if not (stem and disk.restore(stem, context)):
            if progress and chosen is settings:
                progress(f"Reading {source.name}")
            parse(source, context)
            if stem:
                disk.save(stem, context)
                disk.restore(stem, context)
        return context

    def catalog(chosen: ReadSettings) -> Catalog:
        pa.default_memory_pool().release_unused()  # what an earlier reading held
        with warnings.catch_warnings(), ThreadPoolExecutor(threads) as pool:  # readers set filters
            found = list(pool.map(fetch, sources, [chosen] * len(sources)))
        _require_logs(found)
        _require_columns(chosen, found)
        return resolve(found)

    if cache:
        cache.mkdir(parents=True, exist_ok=True)
        disk.prune(cache, {disk.key_of(source, settings, salt) for source in sources})
    try:
        return catalog(settings)
    except Question as error:
        question = error.with_traceback(None)  # lets go of the table
    raise offer(question, settings, lambda changed: outcome_of(catalog(changed)))


def _require_logs(found: list[Context]) -> None:
    """Refuse an input that gave nothing: the user named it for a reason."""
    for name, own in grouped(found, lambda each: each.input).items():
        if own[0].neighbours and not any(each.headers or each.directions for each in own):
            refusals = sorted((r for each in own for r in each.refusals), key=lambda r: KNOWN in r)
            causes = [f"{f.file}: {f.finding}. " for each in own for f in each.findings]
            nothing = f"{name} holds no runs. {''.join(causes[:1])}{KNOWN}"
            raise StatcmpError(refusals[0] if refusals else nothing)
    if not any(each.headers for each in found):
        raise StatcmpError(f"The inputs hold no runs. {KNOWN}")


def _require_columns(settings: ReadSettings, found: list[Context]) -> None:
    """Refuse an entry of `columns` that no table has: another column may be in use instead."""
    titles = {plain(t): t for each in found for uses in each.column_uses.values() for t, _ in uses}
    for role, wanted in named_columns(settings).items():
        if role != "objectives" and (odd := [t for t in wanted if plain(t) not in titles]):
            advice = suggest(odd[0], titles.values()) if titles else "Remove it."
            raise StatcmpError(f'No table has a column "{odd[0]}", which `columns` names. {advice}')
