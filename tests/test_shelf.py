import io

import numpy as np

from statcmp.shelf import Shelf


def test_a_slot_opens_like_a_file_of_its_own():
    rng, shelf = np.random.default_rng(0), Shelf()
    contents = [rng.bytes(size) for size in (0, 5, 3_000_000, 70_000)]
    slots = [shelf.write([content[:3], content[3:]]) for content in contents]
    streams = [(slot.open(), io.BytesIO(own)) for slot, own in zip(slots, contents, strict=True)]
    for _ in range(300):
        ours, theirs = streams[rng.integers(len(streams))]
        place, size = int(rng.integers(len(theirs.getbuffer()) + 1)), int(rng.integers(-1, 9000))
        move = [(place, io.SEEK_SET), (-place, io.SEEK_END), (0, io.SEEK_CUR)][rng.integers(3)]
        assert ours.seek(*move) == theirs.seek(*move)
        assert (ours.read(size), ours.readline()) == (theirs.read(size), theirs.readline())
    assert shelf.put({"a": [1.5]}).get() == {"a": [1.5]}
    assert [slot.open().read() for slot in slots] == contents
