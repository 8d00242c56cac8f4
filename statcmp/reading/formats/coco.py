"""COCO: `.info` indexes, with `.dat` files of target crossings and `.tdat` files of set counts."""

import re
from collections.abc import Iterator
from posixpath import basename, dirname

import numpy as np

from statcmp.reading.batch import Batch, Context, Header
from statcmp.reading.files import File
from statcmp.reading.formats.blocks import Blocks
from statcmp.reading.formats.indexed import Listing, read_info, read_listed, stem
from statcmp.reading.suites import BBOB

_INDEX = re.compile(rb"funcId\s*=.*\bPrecision\s*=")
_BIOBJECTIVE_INDEX = re.compile(rb"(suite|algorithm) = .*indicator = '")


def recognise(file: File, context: Context) -> bool:
    return bool(_is_data(file) or _INDEX.search(file.head) or _BIOBJECTIVE_INDEX.match(file.head))


def read(files: list[File], context: Context) -> Iterator[Batch]:
    listings, names = [], {file.name for file in files}
    for file in files:
        for listing in [] if _is_data(file) else read_info(file, _describe, context):
            if b"settings = " in file.head:  # a key of recent versions, such as 2.8
                listing.to_the_end = (".dat", ".tdat")
            listings.append(listing)
        missing = {stem(file.name) + suffix for suffix in (".dat", ".tdat")} - names
        if _is_data(file) and len(missing) == 1 and not file.name.endswith("_hyp.dat"):
            finding = f"{basename(missing.pop())} is missing beside it"
            context.note(file.name, finding, "its runs have fewer points")
    return read_listed(listings, list(filter(_is_data, files)), _columns, _values, _guess, context)


def _is_data(file: File) -> bool:
    return file.name.endswith("dat") and file.head.startswith(b"%")


def _describe(file: File, keys: dict[str, str]) -> Header:
    function, name = int(keys["funcId"]), keys.get("algId", keys.get("algorithm", ""))
    suite = keys.get("suite") or ("bbob-biobj" if "indicator" in keys else "bbob")
    suite = "bbob-noisy" if suite == "bbob" and function > 100 else suite
    family, dimension = f"{suite} f{function}", int(keys["DIM"])
    header = Header(file.name, name, file.folder, family, str(function), dimension)
    header.alias = BBOB.get(function, "") if suite == "bbob" else ""
    header.variant, header.archive, header.maximize = name, file.archive, False
    header.home = file.archive or dirname(dirname(file.path))
    if "biobj" in suite:  # a run may beat the reference hypervolume, so 0 is no optimum
        header.metric, header.raw_instances, header.digits = "hypervolume gap", True, 16
    else:  # values are printed as %+10.9e
        header.optimum, header.digits = 0.0, 10
    return header


def _columns(file: File, header: Header) -> tuple[int, ...]:
    has_constraints = "constrained" in header.family or b"Fref" in file.head
    return (0, 1) if header.metric else (0, 1, 2) if has_constraints else (0, 2)


def _values(listing: Listing, rows: Blocks, context: Context) -> Blocks:
    """With constraints, COCO's cost is the evaluations of the function and of the constraints."""
    *counts, value = rows.columns
    if b"Fref" in rows.file.head:  # values are measured from a reference value
        listing.header.optimum, listing.header.raw_instances = None, True
    cost = sum(counts[1:], counts[0])
    if not counts[0].all():  # a run without evaluations logs a 0
        cost, value = np.maximum(cost, 1), np.where(counts[0] > 0, value, np.nan)
    return rows._replace(columns=[cost, value])


def _guess(file: File, listed: list[Header]) -> Header | None:
    """Take function and dimension from a data file's name, and the rest from the indexes."""
    match = re.search(r"_f(?P<funcId>[0-9]{1,9})_(DIM|d)(?P<DIM>[0-9]{1,9})", file.base)
    sibling = next((each for each in listed if file.name.startswith(f"{each.origin}/")), None)
    if not (match and (sibling or "/data_f" in file.name)):
        return None
    keys = {"suite": sibling.family.rpartition(" ")[0], "algId": sibling.variant} if sibling else {}
    beside = File(file.folder, dirname(file.path), file.archive)  # where an index would lie
    header = _describe(beside, match.groupdict() | keys)
    if sibling:
        header.origin, header.home = sibling.origin, sibling.home
    return header
