"""A RAG system on loopback whose replies a test decides."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace


@contextmanager
def rag_server(respond):
    """`respond(body)` gives a dict, a status with bytes, or None to drop the line."""
    headers = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            headers.append(self.headers)
            if reply := respond(json.loads(self.rfile.read(int(self.headers["Content-Length"])))):
                status, content = reply if isinstance(reply, tuple) else (200, json.dumps(reply).encode())
                self.send_response(status)
                self.send_header("Retry-After", "0")
                self.end_headers()
                self.wfile.write(content)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}/ask", headers=headers)
        finally:
            server.shutdown()
