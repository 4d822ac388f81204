"""Levels of learned distributors, each leaning toward what the earlier ones left unlearnt."""

from typing import NamedTuple

import numpy as np

from rpht_bench.arrays import Indices, Rng
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.plus.minibatch import Trainer, Training
from rpht_bench.learners.plus.prepared import PreparedData, mapped
from rpht_bench.learners.plus.voters import Voter

_VOTERS = 30_000  # most training patterns that a level learns from and stores


class Voters(NamedTuple):
    by_name: dict[str, Voter]
    decomposition: Indices  # the last level for which each training pattern was unlearnt


class Distributors(Training):
    network: bool = param(False, "blend in a plain network too")

    def _fit_voters(
        self, data: PreparedData, rng: Rng, levels: int = 1, focus: float = 0, confidence: float = 1
    ) -> Voters:
        network_rng, levels_rng = rng.spawn(2)
        rows = levels_rng.permutation(len(data.train))[:_VOTERS]
        train, target = data.train[rows], data.target

        def trainer(level: int, rng: Rng) -> Trainer:
            """The encodings take turns, since levels that err differently blend better."""
            encoding = data.thermometer if level % 2 else data.rescaling
            sets = mapped(encoding, train), mapped(encoding, data.validation)
            return Trainer(self, encoding, *sets, target, rng)

        voters: dict[str, Voter] = {}
        if self.network:
            voters["network"] = trainer(0, network_rng).network()
        voters["level 1"] = last = trainer(0, levels_rng).distributor()
        decomposition, unlearnt = np.zeros(len(data.train), np.intp), np.arange(len(train))
        for level in range(1, levels):
            # A pattern's vote for itself is left out, or every pattern would count as learnt.
            credit = target.credit(last.vote.left_out_answers(), train.y)
            unlearnt = unlearnt[credit[unlearnt] < confidence]
            if not len(unlearnt):
                break
            decomposition[rows[unlearnt]] = level
            last = trainer(level, levels_rng).distributor(unlearnt, focus)
            voters[f"level {level + 1}"] = last
        return Voters(voters, decomposition)
