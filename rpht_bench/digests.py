"""Digests of plain data."""

import hashlib
import json


def digest(*plain_data: object) -> str:
    """Return a short, stable hash of any data that JSON can hold."""
    return hashlib.sha256(json.dumps(plain_data, sort_keys=True).encode()).hexdigest()[:20]
