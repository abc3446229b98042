"""Unpacking gzip files and PNG text, without trusting what they say of their size."""

import gzip
import io
import zlib
from collections.abc import Callable, Iterator

from radius2_qt.errors import Radius2Error
from radius2_qt.formats.limits import check_size
from radius2_qt.formats.progress import Poll

GZIP_MAGIC = b"\x1f\x8b"
#: Higher levels take several times as long on a soup, and save a tenth.
LEVEL = 3

_PIECE = 1 << 18


def gunzip(data: bytes, poll: Poll) -> bytes:
    return _unpack(_gzip_pieces, data, "the gzip file", poll)


def inflate(data: bytes, what: str, poll: Poll) -> bytes:
    """Unpack a zlib stream; `what` names it in errors."""
    return _unpack(_zlib_pieces, data, what, poll)


def _unpack(pieces: Callable[[io.BytesIO], Iterator[bytes]], data: bytes, what: str, poll: Poll) -> bytes:
    try:
        # The first pass only measures, so that a bomb is refused before it has taken any memory.
        size = 0
        for piece in pieces(packed := io.BytesIO(data)):
            size += len(piece)
            check_size(size, "unpacked file")
            poll(packed.tell() / len(data) / 2)
        unpacked = io.BytesIO()
        for piece in pieces(io.BytesIO(data)):
            unpacked.write(piece)
            poll((1 + unpacked.tell() / max(size, 1)) / 2)
    except EOFError:
        raise Radius2Error(f"{what} is cut short") from None
    except (gzip.BadGzipFile, zlib.error):
        raise Radius2Error(f"{what} is damaged") from None
    return unpacked.getvalue()


def _gzip_pieces(packed: io.BytesIO) -> Iterator[bytes]:
    with gzip.GzipFile(fileobj=packed) as file:
        while piece := file.read(_PIECE):
            yield piece


def _zlib_pieces(packed: io.BytesIO) -> Iterator[bytes]:
    stream = zlib.decompressobj()
    while not stream.eof:
        more = stream.unconsumed_tail or packed.read(_PIECE)
        piece = stream.decompress(more, _PIECE)
        if not (more or piece):
            raise EOFError
        yield piece
