"""Read experiments/published/overview.yaml, which says what the pages show of each experiment."""

from functools import cache

from rpht_bench.reproduction.published import read_published
from rpht_bench.stats.claim_model import Record


class SuiteQuestion(Record):
    title: str
    method: str
    against: list[str]


class ExampleRun(Record):
    dataset: str  # it is also the name of the experiment
    method: str


class HeldOutStudy(Record):
    title: str
    experiment: str
    methods: list[str]
    against: list[str]


class TrainingStudy(Record):
    title: str
    note: str
    experiment: str  # it varies one choice at a time
    method: str
    datasets: list[str]


class DistributorStudy(Record):
    title: str
    note: str
    claim: str  # it gives the data sets, the experiments and the method to compare with 1-NN
    methods: list[str]


class SpeakerStudy(Record):
    title: str
    note: str
    dataset: str
    experiments: dict[str, str]  # by the heading of their column


class FigureEntry(Record):
    chapter: str | None = None
    citation: str = ""
    methods: tuple[str, ...] = ()
    name: str = ""


class Outline(Record):
    """The contents of overview.yaml."""

    example: ExampleRun
    suite: str
    baselines: list[str]
    printed_at_chance: dict[str, list[str]]
    sampled_in_draws: list[str]
    suite_questions: list[SuiteQuestion]
    suite_notes: dict[str, str]
    held_out: HeldOutStudy
    training: TrainingStudy
    distributor: DistributorStudy
    speakers: SpeakerStudy
    ranks_chapter: str
    figures: dict[str, dict[str, FigureEntry]]

    def figures_of(self, experiment: str) -> dict[str, FigureEntry]:
        """Return the kinds of figure that an experiment draws."""
        return self.figures.get(experiment, self.figures["default"])

    def is_baseline(self, dataset: str, method: str) -> bool:
        """Return whether a draw is set aside when this method diverges on this data set."""
        return method in self.baselines and method not in self.printed_at_chance.get(dataset, [])


@cache
def outline() -> Outline:
    """Return the outline of the overview."""
    return Outline(**read_published("overview.yaml"))
