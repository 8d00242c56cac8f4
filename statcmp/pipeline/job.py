"""What every job does around its work: keep a log, tell its progress, and fail briefly."""

import gc
import os
import sys
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from statcmp.errors import StatcmpError, explain
from statcmp.memory import reuse_freed_memory

# Lines that start so are for the user, amid whatever Snakemake prints.
NEWS, ERROR = "statcmp: ", "statcmp error: "
_SECONDS_OF_SILENCE = 5
Item = TypeVar("Item")


class _WithoutPandas:
    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


@contextmanager
def job(log: str) -> Iterator[None]:
    """Wrap the one piece of work of a process, and then end the process."""
    # Arrow imports pandas if it can, which takes longer than many a job. No stage uses it.
    sys.meta_path.insert(0, _WithoutPandas())
    gc.freeze()  # nor need the collector go through the imported modules, again and again
    gc.set_threshold(20_000)
    reuse_freed_memory()
    try:
        # A job may outlive a workflow that was killed. Its successor waits here until it ends.
        with FileLock(f"{log}.lock"):
            start = time.monotonic()
            Path(log).write_text("")
            yield
            Path(log).write_text(f"Done in {time.monotonic() - start:.1f} s.\n")
    except (StatcmpError, OSError) as error:
        _fail(log, explain(error))
    except Exception:
        _fail(
            log,
            f"This is a fault in statcmp. Please report it, with the log\n{Path(log).resolve()}",
            traceback.format_exc(),
        )
    os._exit(0)  # all is written, and tidying up the interpreter would add a fifth to a small job


def tell(message: str) -> None:
    with suppress(OSError):  # nobody may be listening any more
        sys.stderr.write(f"{NEWS}{message}\n")


def with_progress(items: Sequence[Item], doing: str) -> Iterator[Item]:
    """Say how far the work has come whenever it has been silent for a while."""
    last = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - last > _SECONDS_OF_SILENCE:
            tell(f"{doing}: {done} of {len(items)} problems in this batch")
            last = time.monotonic()
        yield item


def error_lines(message: str) -> str:
    return "".join(f"{ERROR}{line}\n" for line in message.splitlines())


def _fail(log: str, message: str, details: str = "") -> None:
    with suppress(OSError):
        Path(log).write_text(details + error_lines(message), encoding="utf-8")
    sys.exit(error_lines(message).rstrip())
