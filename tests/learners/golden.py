"""Each learner's answers on a tiny problem, compared with those recorded for its revision.

Stored runs are keyed on the revision, so a change of answers without a new one would serve stale
results. After raising a revision, record it: `python tests/learners/test_FAMILY_golden.py`.
"""

import json
from dataclasses import fields
from pathlib import Path

import numpy as np

# Training is kept brief, so that another CPU's rounding has no time to grow past this.
TOLERANCE = 2e-3


class Golden:
    """`cases` maps a name to an unfitted learner; `answers(learner)` fits it and gives numbers."""

    def __init__(self, family, cases, answers):
        self._path = Path(__file__).with_name(f"golden_{family}.json")
        self._cases, self._answers = cases, answers

    def check(self, name):
        recorded, now = json.loads(self._path.read_text())[name], self._observe(name)
        assert now["revision"] == recorded["revision"], "record the new revision's answers"
        assert _agree(now, recorded), "its answers or defaults changed: raise its revision"

    def record(self):
        recorded = json.loads(self._path.read_text()) if self._path.exists() else {}
        observed = {name: self._observe(name) for name in self._cases}
        for name in observed.keys() & recorded.keys():
            now, before = observed[name], recorded[name]
            if now["revision"] == before["revision"] and not _agree(now, before):
                raise SystemExit(f"{name} changed: raise its revision first")
        lines = (f"{json.dumps(name)}: {json.dumps(case)}" for name, case in observed.items())
        self._path.write_text("{\n" + ",\n".join(lines) + "\n}\n")

    def _observe(self, name):
        learner = self._cases[name]
        # A key holds only the parameters that differ from these, so they count as answers too.
        defaults = json.loads(json.dumps({field.name: field.default for field in fields(learner)}))
        answers = np.ravel(self._answers(learner)).astype(float).round(4).tolist()
        return {"revision": learner.revision, "defaults": defaults, "answers": answers}


def _agree(now, before):
    kept = now["defaults"].keys() & before["defaults"].keys()
    return (
        all(now["defaults"][name] == before["defaults"][name] for name in kept)
        and len(now["answers"]) == len(before["answers"])
        and np.allclose(now["answers"], before["answers"], rtol=TOLERANCE, atol=TOLERANCE)
    )
