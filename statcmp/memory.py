"""Spare the cost of fresh memory for every temporary array."""


def reuse_freed_memory() -> None:
    """Have glibc keep freed blocks, where it would hand each back to the system.

    It does so for blocks up to the size of the largest that it has seen freed, so show it a large
    one. The block is never touched, and costs nothing. Elsewhere this has no effect.
    """
    bytes(30 << 20)
