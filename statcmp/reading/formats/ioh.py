"""IOHprofiler: an index for each function, as JSON or as COCO's, and a data file a dimension."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from statcmp.errors import StatcmpError
from statcmp.phrases import as_yaml, listed
from statcmp.reading.batch import Batch, Context, Header, NoLogError
from statcmp.reading.files import File, printable
from statcmp.reading.formats.indexed import Listing, read_info, read_listed
from statcmp.reading.formats.ioh_values import columns, values
from statcmp.reading.suites import BBOB, PBO, pbo_optimum

_BARE_SPECIAL = re.compile(rb"(?<=[:,\[])\s*-?(nan|inf)(?=\s*[,\]}])")  # as C++ prints them
# ioh does not escape the quotes in the user's texts.
_NAME = re.compile(rb'(?s)(?<="algorithm": \{"name": )"(.*?)", "info": "(.*?)"(?=\},\r?\n)')
_ATTRIBUTES = re.compile(rb'(?<="experiment_attributes": \[)(.*)(?=\],\r?\n)')
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


def recognise(file: File, context: Context) -> bool:
    is_index = file.head.lstrip().startswith(b"{") and b'"function_id"' in file.head
    return is_index or (file.name.endswith("dat") and file.head.startswith(b"evaluations "))


def read(files: list[File], context: Context) -> Iterator[Batch]:
    data, listings = [file for file in files if file.head.startswith(b"evaluations ")], []
    if data == files and context.whole:
        raise StatcmpError(
            f"{data[0].name} is an IOHprofiler data file without its JSON index.\nioh writes none "
            "if the logger was not closed, or if it logged no improvement, as with the trigger "
            "Each alone. Repeat the runs with the trigger ON_IMPROVEMENT too, or remove the folder."
        )
    for file in (file for file in files if not file.head.startswith(b"evaluations ")):
        try:
            listings += list(_listings(file, _load(file.read()), context))
        except StatcmpError:
            raise
        except _DAMAGE as error:
            cause = f"is a damaged IOHprofiler index ({type(error).__name__}: {str(error)[:80]})"
            context.skip(NoLogError(file.name, cause, "Restore it, or repeat its runs."))
    return read_listed(listings, data, columns, values, _guess, context)


def is_legacy(file: File, context: Context) -> bool:
    is_data = file.name.endswith("dat") and file.head.startswith(b'"function evaluation" ')
    return is_data or bool(re.search(rb"funcId\s*=.*\balgId\s*=", file.head))


def read_legacy(files: list[File], context: Context) -> Iterator[Batch]:
    data, indexes = ([f for f in files if (f.head[:1] == b'"') == own] for own in (True, False))
    listings = [listing for file in indexes for listing in read_info(file, _describe, context)]
    return read_listed(listings, data, columns, values, _guess, context)


def _describe(file: File, keys: dict[str, str]) -> Header:
    """Know a suite's function by its id and name: the logs seldom name the suite."""
    function, dimension = int(keys["funcId"]), int(keys["DIM"])
    suite, name = keys.get("suite", "").lower(), keys.get("funcName", "")
    algorithm = keys.get("algId") or file.folder.rpartition("/")[2]
    family = f"{suite.removeprefix('unknown_suite')} f{function} {name}".strip()
    header = Header(file.name, algorithm, file.folder, family, str(function), dimension, alias=name)
    header.variant, header.raw_instances = keys.get("algInfo", ""), True
    header.flag = {"T": True, "F": False}.get(keys.get("maximization", "")[:1].upper())
    bbob = "sbox-cost" if suite.startswith("sbox") else "bbob"
    for own, names in [(bbob, BBOB), ("pbo", PBO), ("ma-bbob", {function: "ManyAffine"})]:
        if name.lower() == names.get(function, "").lower() if name else suite == own:
            header.family, header.alias = f"{own} f{function}", names.get(function, "")
            header.maximize, header.raw_instances = own == "pbo", False
            header.optimum = pbo_optimum(function, dimension) if own == "pbo" else 0.0
    return header


def _guess(file: File, listed: list[Header]) -> Header | None:
    """Describe a data file by its name, if the indexes beside it are all of one algorithm."""
    match = re.search(r"/data_f([0-9]{1,9})(?:_([^/]+))?/[^/]*_DIM([0-9]{1,9})[^/]*$", file.name)
    siblings = [header for header in listed if file.name.startswith(f"{header.origin}/")]
    if not match or len({(header.algorithm, header.variant) for header in siblings}) != 1:
        return None
    keys = dict(zip(("funcId", "funcName", "DIM"), match.groups(""), strict=True))
    keys |= {"algId": siblings[0].algorithm, "algInfo": siblings[0].variant}
    header = _describe(File(siblings[0].file, ""), keys | {"suite": siblings[0].family.split()[0]})
    return None if header.maximize is None else header


def _load(content: bytes) -> Any:
    content = re.sub(rb', "x": [^]]*](?=}})', b"", content)  # most of an index, and not needed
    with suppress(json.JSONDecodeError):
        return json.loads(content, strict=False)
    with suppress(json.JSONDecodeError):
        return json.loads(content := _BARE_SPECIAL.sub(b"NaN", content), strict=False)
    for pattern, form in [(_NAME, b'%s, "info": %s'), (_ATTRIBUTES, b'{"attributes": %s}')]:
        if match := pattern.search(content):
            texts = (json.dumps(text.decode(errors="replace")).encode() for text in match.groups())
            content = content[: match.start()] + form % tuple(texts) + content[match.end() :]
    return json.loads(content, strict=False)


def _listings(file: File, index: dict[str, Any], context: Context) -> Iterator[Listing]:
    info = [str(index["algorithm"].get("info", "")).removeprefix("algorithm_info")]
    info += [f"{k}={v}" for each in index.get("experiment_attributes", []) for k, v in each.items()]
    keys = {"algId": index["algorithm"]["name"], "algInfo": ", ".join(filter(None, info))}
    keys |= {"funcId": index["function_id"], "funcName": index["function_name"]}
    keys |= {"suite": index.get("suite", ""), "maximization": "FT"[index["maximization"]]}
    for scenario in index["scenarios"]:
        runs, own = scenario["runs"], keys | {"DIM": scenario["dimension"]}
        header = _describe(file, {key: printable(str(value)) for key, value in own.items()})
        header.objectives = _objectives(file, index.get("attributes", []), runs, context)
        listing = Listing(header, printable(str(scenario["path"])), to_the_end=(".dat",))
        listing.instances = [str(int(run["instance"])) for run in runs]
        listing.lengths = [float(int(run["evals"])) for run in runs]
        listing.bests = [(float(int(r["best"]["evals"])), float(r["best"]["y"])) for r in runs]
        yield listing


def _objectives(file: File, titles: list[str], runs: list[dict], context: Context) -> list[str]:
    """Return the columns of objectives, if there are several. The logs have no flag for that."""
    if (given := context.settings.columns.get("objectives")) and set(given) <= set(titles):
        return given
    extra = [title for title in titles if title not in ("evaluations", "raw_y")]
    if context.settings.columns.get("value") == "raw_y":
        context.column_uses[file.name] = [("raw_y", "value"), *((title, "") for title in extra)]
        return []
    numbered = [] if "F1" in extra else [t for t in extra if re.fullmatch(r"F\d+", t)]
    # Code that logs several objectives calls the logger itself, and then no run has a length.
    by_hand = bool(extra and runs) and not any(run["evals"] for run in runs)
    if by_hand == ("F2" in numbered):
        return ["raw_y", *numbered] if by_hand else []
    names = ", ".join(map(as_yaml, ["raw_y", *(numbered or extra)]))
    raise StatcmpError(
        f"{file.name} logs {listed(numbered or extra)} beside raw_y.\nIf these are objectives, add "
        f"this to the config:  columns: {{objectives: [{names}]}}\n"
        "If raw_y is the only one:  columns: {value: raw_y}"
    )
