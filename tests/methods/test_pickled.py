"""What the digest of a notebook's class depends on, and what a worker is sent."""

import os
import pickle
import subprocess
import sys

import pytest
from sklearn.linear_model import Ridge

from rpht_bench.errors import InputError
from rpht_bench.methods.pickled import Pickled

CELLS = """
import functools, os
import numpy as np

SCALE, WEIGHTS, KINDS = 2, np.zeros(3), {"a", "b", "c", "d"}
UNUSED = 0

def inner(x):
    return x + 1

@functools.lru_cache
def helper(x):
    return SCALE * inner(x)

class Base:
    offset = 0

class Mine(Base):
    def __init__(self, k=1):
        self.k = k

    def answer(self):
        is_known = "a" in KINDS and "x" in {"x", "y", "z"}
        return helper(self.k) + self.offset + sum(WEIGHTS[i] for i in range(3)) + is_known
"""


def session(*cells):
    names = {"__name__": "__main__", "__package__": None}
    for number, cell in enumerate(cells):
        exec(compile(cell, f"cell {number}", "exec"), names)
    return names


@pytest.mark.parametrize(
    "change",
    [
        "SCALE = 3",
        "SCALE = 2.0",
        "WEIGHTS[1] = 1e-9",
        "KINDS.remove('a')",
        "def inner(x): return x + 2",
        "Base.offset = 1",
        "Mine.__init__.__defaults__ = (2,)",
        "Mine.answer = lambda self: 0",
        CELLS.replace("+ is_known", "- is_known"),
    ],
)
def test_a_change_to_anything_that_a_class_uses_changes_its_digest(change):
    names = session(CELLS)
    before = Pickled(names["Mine"]).digest
    exec(change, names)
    assert Pickled(names["Mine"]).digest != before


def test_using_a_class_or_running_its_cells_again_keeps_its_digest():
    names = session(CELLS)
    before = Pickled(names["Mine"]).digest
    exec("import copy; copy.copy(Mine()).answer(); Mine.__annotations__; UNUSED = 1", names)
    assert Pickled(names["Mine"]).digest == before
    assert Pickled(session("pass", "# a comment\n" + CELLS)["Mine"]).digest == before


@pytest.mark.slow
def test_another_process_gets_the_same_digest_and_a_working_copy():
    pickled = Pickled(session(CELLS)["Mine"])
    script = CELLS + (
        "import pickle, sys\n"
        "from rpht_bench.methods.pickled import Pickled\n"
        "SCALE = 100\n"
        "answer = pickle.load(sys.stdin.buffer).value().answer()\n"
        "SCALE = 2\n"
        "print(Pickled(Mine).digest, answer)"
    )
    output = subprocess.check_output(
        [sys.executable, "-c", script],
        input=pickle.dumps(pickled),
        env=os.environ | {"PYTHONHASHSEED": "7"},
    )
    assert output.decode().split() == [pickled.digest, "5.0"]


def test_code_that_reads_the_environment_depends_on_it(monkeypatch):
    names = session("import os\ndef reads(): return os.environ['SCALE']\ndef other(): return os")
    before = [Pickled(names[name]).digest for name in ("reads", "other")]
    monkeypatch.setenv("SCALE", "3")
    assert Pickled(names["reads"]).digest != before[0]
    assert Pickled(names["other"]).digest == before[1]


def test_a_users_module_is_taken_as_it_is_in_memory(tmp_path, monkeypatch):
    (tmp_path / "lab").mkdir()
    (tmp_path / "lab/__init__.py").write_text("")
    (tmp_path / "lab/tools.py").write_text("import lab\nSCALE = 2\ndef scale(): return SCALE")
    monkeypatch.syspath_prepend(tmp_path)
    names = session("import lab.tools\ndef answer(): return lab.tools.scale()")
    try:
        before = Pickled(names["answer"])
        exec("lab.tools.SCALE = 3", names)
        after = Pickled(names["answer"])
    finally:
        del sys.modules["lab"], sys.modules["lab.tools"]
    assert before.digest != after.digest
    assert [pickle.loads(pickle.dumps(sent)).value() for sent in (before, after)] == [2, 3]


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("import threading\nLOCK = threading.Lock()\ndef f(): return LOCK", "cannot be sent"),
        ("def f(): return globals().get('SCALE', 1)", "globals"),
        ("Ridge.predict = lambda self, X: 0\nclass f(Ridge): pass", "Ridge.predict was replaced"),
    ],
)
def test_code_that_a_worker_could_not_repeat_is_refused(cell, message, monkeypatch):
    monkeypatch.setattr(Ridge, "predict", Ridge.predict)  # restores it afterwards
    names = session("from sklearn.linear_model import Ridge", cell)
    with pytest.raises(InputError, match=message):
        Pickled(names["f"])
