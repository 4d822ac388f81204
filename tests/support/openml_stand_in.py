"""A local server that answers the four requests that scikit-learn makes for an OpenML data set."""

import hashlib
import json
import re
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import urlparse
from urllib.request import ProxyHandler, build_opener


def redirected_to(port):
    """Make a `urlopen` that sends every request to a local port, whatever host it names."""
    opener = build_opener(ProxyHandler({}))
    return lambda request: opener.open(f"http://127.0.0.1:{port}{urlparse(request.full_url).path}")


def pages_of(arff, targets, row_id=None, **details):
    """Return the answers about the data set 31, by the end of their paths."""
    features = [
        {
            "index": str(index),
            "name": name,
            "data_type": "nominal" if kind.startswith("{") else kind,
            "is_target": str(name in targets.split(",")).lower(),
            "is_ignore": "false",
            "is_row_identifier": str(name == row_id).lower(),
            "number_of_missing_values": "0",
        }
        for index, (name, kind) in enumerate(re.findall(r"@attribute (\S+) (.+)", arff))
    ]
    description = {
        "name": "stand-in",
        "version": "1",
        "description": "",
        "format": "ARFF",
        "status": "active",
        "url": "http://127.0.0.1/data/v1/download/31",
        "file_id": "31",
        "default_target_attribute": targets,
        "md5_checksum": hashlib.md5(arff.encode()).hexdigest(),
    }
    return {
        "data/31": json.dumps({"data_set_description": description | details}),
        "features/31": json.dumps({"data_features": {"feature": features}}),
        "qualities/31": "{}",
        "download/31": arff,
    }


@contextmanager
def serving(pages):
    """Serve `pages`, and yield the port. A page that is a number is an HTTP error."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            page = pages.get("/".join(self.path.split("/")[-2:]), 412)  # OpenML's "not found"
            self.send_response(page if isinstance(page, int) else 200)
            self.end_headers()
            self.wfile.write(str(page).encode())

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()
