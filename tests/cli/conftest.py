import pytest


@pytest.fixture(autouse=True)
def _always_in_empty_folder(in_empty_folder):
    """These tests write files by relative paths."""
