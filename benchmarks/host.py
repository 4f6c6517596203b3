"""A static host that compresses as GitHub Pages does, counts what it sends, and can be slow."""

import gzip
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import cache
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

from tests.support.hosting import Host

CHUNK = 16_384
TYPES = {".wasm": "application/wasm", ".mjs": "text/javascript", ".js": "text/javascript"}
ALREADY_COMPRESSED = {".bin", ".png", ".whl", ".woff2", ".zip"}


@dataclass
class Link:
    """One connection to the internet, which all of a page's requests share."""

    bits_per_second: float = float("inf")
    latency: float = 0.0
    sent: dict[str, int] = field(default_factory=dict)
    _free_at: float = 0.0
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def carry(self, path: str, size: int) -> None:
        """Wait until `size` more bytes would have got through."""
        with self._lock:
            self.sent[path] = self.sent.get(path, 0) + size
            duration = 8 * size / self.bits_per_second
            # A sender that woke late may catch up, as a network's buffers would let it.
            self._free_at = max(self._free_at, time.monotonic() - duration) + duration
            wait = self._free_at - time.monotonic()
        if wait > 0:
            time.sleep(wait)


@cache
def _body(file: Path) -> bytes:
    data = file.read_bytes()
    return data if file.suffix in ALREADY_COMPRESSED else gzip.compress(data, 6)


@contextmanager
def hosting(folder: Path, link: Link) -> Iterator[str]:
    """Serve `folder` on loopback, and give its address. Each file is compressed only once."""

    def send(handler: SimpleHTTPRequestHandler) -> bool:
        file = Path(handler.translate_path(handler.path))
        time.sleep(link.latency)
        if not file.is_file():
            return False
        body = _body(file)
        handler.protocol_version, handler.close_connection = "HTTP/1.1", False
        handler.send_response(200)
        handler.send_header("Content-Type", TYPES.get(file.suffix) or handler.guess_type(file))
        handler.send_header("Content-Length", str(len(body)))
        if file.suffix not in ALREADY_COMPRESSED:
            handler.send_header("Content-Encoding", "gzip")
        handler.end_headers()
        # The host shares the browser's processor, so it paces itself only when asked to.
        size = CHUNK if link.bits_per_second < float("inf") else len(body) or 1
        for start in range(0, len(body), size):
            chunk = body[start : start + size]
            link.carry(file.relative_to(folder).as_posix(), len(chunk))
            handler.wfile.write(chunk)
        return True

    with closing(Host(folder)) as host:
        host.intercept = send
        yield host.root
