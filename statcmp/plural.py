"""Counts in words, for the audit of the inputs and for the report alike."""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
