"""IOHprofiler's first format: `.info` indexes like COCO's, and data files with quoted headers."""

import re
from collections.abc import Iterator
from dataclasses import replace

from statcmp.reading.batch import Batch, Context, Header
from statcmp.reading.files import File
from statcmp.reading.indexed import read_info
from statcmp.reading.iohprofiler import describe, directed, is_data, read_data

NAME = "IOHprofiler (legacy)"
_INDEX = re.compile(rb"funcId\s*=.*\balgId\s*=")


def recognise(file: File) -> bool:
    return is_data(file) or bool(_INDEX.search(file.head))


def read(files: list[File], context: Context) -> Iterator[Batch]:
    indexes = [file for file in files if not is_data(file)]
    listings = [listing for file in indexes for listing in read_info(file, _describe, context)]
    yield from read_data(listings, files, context)


def _describe(file: File, keys: dict[str, str]) -> Header:
    algorithm, suite, name = (keys.get(key, "") for key in ("algId", "suite", "funcName"))
    header = describe(file, algorithm, suite, int(keys["funcId"]), name, int(keys["DIM"]))
    maximize = {"T": True, "F": False}.get(keys.get("maximization", "")[:1].upper())
    return replace(directed(header, maximize), variant=keys.get("algInfo", ""))
