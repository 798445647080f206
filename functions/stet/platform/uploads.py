"""A field that carries more than a request could hold as it is: bytes compressed with gzip, in base64."""

import base64
import zlib
from typing import Annotated

from stet.core.errors import invalid, too_large
from stet.core.schema import MAX_REQUEST_BYTES, limited

MAX_UPLOAD_BYTES = 8_000_000

Upload = Annotated[str, limited(MAX_REQUEST_BYTES)]


def unpacked(packed: str) -> bytes:
    unpacker = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
    try:
        data = unpacker.decompress(base64.b64decode(packed, validate=True), MAX_UPLOAD_BYTES + 1)
    except (ValueError, zlib.error):
        data = b""
    if len(data) > MAX_UPLOAD_BYTES:
        raise too_large("gzip", MAX_UPLOAD_BYTES, "bytes once it is unpacked")
    if not unpacker.eof or unpacker.unused_data:
        raise invalid("gzip", "must be one whole gzip stream, in base64")
    return data
