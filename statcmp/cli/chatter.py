"""Catch all that Snakemake and its jobs print, and pass on only the progress."""

import os
import re
import sys
from contextlib import suppress
from threading import Thread

from statcmp.pipeline.job import ERROR, NEWS

_PROGRESS = re.compile(rf"(?:Job \d+: |{NEWS})(.+)")
_END = "statcmp: end of output"


class Chatter:
    def __init__(self) -> None:
        self._lines: list[str] = []

    @property
    def text(self) -> str:
        return "".join(self._lines)

    def __enter__(self) -> None:
        self._saved = {stream: os.dup(stream) for stream in (1, 2)}
        reader, writer = os.pipe()
        self._redirect(dict.fromkeys(self._saved, writer))
        os.close(writer)
        self._listener = Thread(target=self._listen, args=[reader], daemon=True)
        self._listener.start()

    def __exit__(self, *_: object) -> None:
        print(f"\n{_END}", file=sys.stderr)  # a stray child may hold the pipe open for long
        self._redirect(self._saved)
        self._listener.join()

    def _listen(self, reader: int) -> None:
        with open(reader, encoding="utf-8", errors="replace") as lines:
            for line in lines:
                if line.startswith(_END):
                    return
                self._lines.append(line)
                if progress := _PROGRESS.match(line):
                    with suppress(OSError):  # keep draining, or the jobs would block
                        os.write(self._saved[2], f"{progress[1]}\n".encode())

    @staticmethod
    def _redirect(targets: dict[int, int]) -> None:
        sys.stdout.flush()
        sys.stderr.flush()
        for stream, target in targets.items():
            os.dup2(target, stream)


def errors_in(text: str) -> str:
    lines = [line.removeprefix(ERROR) for line in text.splitlines() if line.startswith(ERROR)]
    return "\n".join(dict.fromkeys(lines))
