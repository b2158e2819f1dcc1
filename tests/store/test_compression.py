import hashlib
import zlib
from contextlib import suppress
from importlib.resources import files

import pytest

from gm.store.compression import DamagedValue, compress, decompress

LETTER = b"".join(b"TRAIN %d +4 MARK 1 SCRAMBLE 4 DEFENSE 3\n" % group for group in range(20))


@pytest.mark.parametrize("content", [b"", LETTER, LETTER * 20_000], ids=len)
def test_what_is_stored_comes_back(content):
    assert decompress(compress(content)) == content


def test_what_release_1_0_stored_comes_back():
    assert decompress(zlib.compress(LETTER, 1)) == LETTER


def test_the_dictionary_that_stored_values_need_has_not_changed():
    content = files("gm.store").joinpath("letters.zstd-dictionary").read_bytes()
    assert hashlib.sha256(content).hexdigest().startswith("6788100e4e2334a9")


@pytest.mark.parametrize("stored", [compress(LETTER), zlib.compress(LETTER)], ids=["1.1", "1.0"])
def test_damage_is_never_read_as_something_else(stored):
    for length in range(len(stored)):
        with pytest.raises(DamagedValue):
            decompress(stored[:length])
    for bit in range(len(stored) * 8):
        damaged = bytearray(stored)
        damaged[bit // 8] ^= 1 << bit % 8
        with suppress(DamagedValue):
            assert decompress(bytes(damaged)) == LETTER
