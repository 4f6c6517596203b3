"""The plainest file host: a sub-path on loopback, with no special headers."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

SUB_PATH = "/some/where/"


class _Handler(SimpleHTTPRequestHandler):
    disable_nagle_algorithm = True

    def __init__(self, host, *arguments):
        self.host = host
        super().__init__(*arguments, directory=str(host.folder))

    def do_GET(self):
        if not self.path.startswith(SUB_PATH):
            self.send_error(404)
        elif not self.host.intercept(self):
            super().do_GET()

    def translate_path(self, path):
        return super().translate_path("/" + path.removeprefix(SUB_PATH))

    def log_request(self, code="-", size="-"):
        self.host.requests.append((self.path.removeprefix(SUB_PATH), int(code)))

    def log_message(self, *_):
        pass

    def handle(self):
        try:
            super().handle()
        except ConnectionError:
            self.close_connection = True  # A closed page drops its downloads.


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


class Host:
    """Serves `folder`, which a test may change to stand for a new deployment.

    `requests` lists each (path, status). `intercept(handler)` may answer a request itself, and
    then returns True.
    """

    def __init__(self, folder):
        self.folder = folder
        self.requests = []
        self.intercept = lambda handler: False
        self._server = _Server(("127.0.0.1", 0), partial(_Handler, self))
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.root = self.origin + SUB_PATH
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def url(self, path):
        return self.root + path

    def close(self):
        self._server.shutdown()
        self._server.server_close()
