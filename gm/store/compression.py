"""How mail, states and views are compressed for storage.

Most of what is stored is our own letters, and replies that quote them. So Zstandard starts from a
dictionary, which its trainer made from the letters and receipts of fictional leagues of each game.
The dictionary is part of the stored format: never change it. A better one would be a second file,
told from the first by the ID that each stored value carries.
"""

import threading
import zlib
from functools import cache, cached_property
from importlib.resources import files

import zstandard

_LEVEL = 3
"""At 6, a week's letters are a ninth smaller and take three times as long."""


class DamagedValue(ValueError):
    """What was stored cannot be decompressed."""


@cache
def _dictionary() -> zstandard.ZstdCompressionDict:
    content = files("gm.store").joinpath("letters.zstd-dictionary").read_bytes()
    dictionary = zstandard.ZstdCompressionDict(content)
    dictionary.precompute_compress(_LEVEL)
    return dictionary


class _Coders(threading.local):
    """They are costly to make, and two threads must not share one."""

    @cached_property
    def compressor(self) -> zstandard.ZstdCompressor:
        return zstandard.ZstdCompressor(_LEVEL, _dictionary(), write_checksum=True)

    @cached_property
    def decompressor(self) -> zstandard.ZstdDecompressor:
        return zstandard.ZstdDecompressor(_dictionary())


_coders = _Coders()


def compress(content: bytes) -> bytes:
    return _coders.compressor.compress(content)


def decompress(stored: bytes) -> bytes:
    """What release 1.0 stored is in zlib's format, and is left so."""
    # As streams, since damage to the size in a header could ask for any amount of memory.
    is_zstandard = stored.startswith(zstandard.FRAME_HEADER)
    decoder = _coders.decompressor if is_zstandard else zlib
    stream = decoder.decompressobj()
    try:
        content = stream.decompress(stored)
    except (zlib.error, zstandard.ZstdError) as error:
        raise DamagedValue(f"a compressed value is damaged ({error})") from None
    if not stream.eof:
        raise DamagedValue("a compressed value is cut short")
    return content
