import pytest

from rpht_bench.loading.files import load_file


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    """Write bytes, or lines of text, to a file."""
    folder = tmp_path_factory.mktemp("data")

    def save(content, name="own.data"):
        path = folder / name
        path.write_bytes(content if isinstance(content, bytes) else "\n".join(content).encode())
        return path

    return save


@pytest.fixture(scope="module")
def read(save):
    return lambda content, **options: load_file(save(content), **options)[0]
