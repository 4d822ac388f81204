"""provenance.json: what was run, on which data, and on which machine."""

from typing import Any, Literal, TypeAlias

from pydantic import BaseModel

from rpht_bench.data.dataset import TaskName

FORMAT_VERSION = 3
NUMERIC_LIBRARIES = ("numpy", "scipy", "scikit-learn")  # their versions can change any result
DEFAULT_SETUP = "strengthened"

# The papers that a bundled experiment can belong to, and what it contributes to the report.
Paper: TypeAlias = Literal["thesis", "mola"]
ExperimentRole: TypeAlias = Literal["tables", "sensitivity", "beyond"]
# Every method should beat a `dummy` one, and a nonlinear method should beat a `linear` one.
# Other classifiers' answers are compared with those of the `nearest-neighbour` method.
MethodRole: TypeAlias = Literal["dummy", "linear", "nearest-neighbour"]


class DatasetRecord(BaseModel):
    """A data set of an experiment, and how it was split."""

    task: TaskName
    label: str = ""  # the name that pages and figures show, if it differs from the typed name
    fingerprint: str
    metric: str  # the column of runs.csv that ranks the methods
    folds: int  # the number of runs in one repeat
    overlap: float  # Nadeau and Bengio's n_test / (n − n_test), or 0 for independent runs
    # How the test rows differ between runs. Formats 1 and 2 did not record it.
    test_sets: Literal["resampled", "fixed", "forward", "fresh"] | None = None
    facts: dict[str, float]  # the numbers of rows, inputs and classes, and a curve's own facts
    methods: dict[str, dict[str, Any]]  # the parameters of each method that was planned on it
    target: str = ""
    read_options: dict[str, str] = {}  # those that the spec gives, other than the target and task
    features: list[str] = []
    class_counts: dict[str, int] = {}  # in the order in which the classes are numbered
    notes: list[str] = []  # each decision that was made in reading it


class MethodRecord(BaseModel):
    """A method of an experiment, and the entry of the spec that it came from."""

    use: str
    label: str = ""  # the name that pages and figures show, if it differs from the typed name
    role: MethodRole | None = None
    revision: int = 1  # as the learner's class declares it
    guarded: bool = False  # whether it may fall back on its base learner
    refit: bool = False  # whether its last fit was on the training and validation sets together
    entry: str = ""  # the entry's name, if `grid` or `choices` made several methods of it
    grid: dict[str, Any] = {}  # its point in that entry's grid
    choice: tuple[str, str] | None = None  # the one choice that it varies, and the value
    # For a user's class, the `files` and `libraries` that its runs loaded, as `Outcome` has them.
    loaded: dict[str, dict[str, str]] | None = None


class Provenance(BaseModel):
    """Everything about an experiment's results other than the runs themselves."""

    format_version: int = FORMAT_VERSION
    experiment: str  # the folder's name, without its setup
    title: str
    bundled: bool  # whether it is the bundled experiment, apart from repeats, seed and `variant`
    paper: Paper | None = None
    role: ExperimentRole | None = None
    setup: str = DEFAULT_SETUP
    variant: dict[str, Any] = {}  # what `--set` and the spec's `params` change in the setup
    # For each key of `--set`, the value that it replaced in each entry of the spec that it changes.
    replaced: dict[str, dict[str, str]] = {}
    seed: int
    scaling: str
    repeats: int  # requested so far: each method should have repeats × folds runs
    full_repeats: int  # what the spec runs in this setup by default; fewer are a quick look
    protocol_repeats: int  # of the full protocol, which a costly setup may not run by default
    # With `draws`, the value of each choice in each draw. A run's `repeat` is its draw's number.
    draws: list[dict[str, str]] = []
    control: str | None = None  # the one method that the others are tested against
    baseline: str | None = None  # the method that errors and times are divided by
    claims: dict[str, Any] = {}  # the user's claims, as their file gives them
    written: str  # ISO 8601, UTC
    commit: str | None
    machine: dict[str, str]  # the machine that trained most of the runs
    other_machines: list[dict[str, str]] = []
    versions: dict[str, str]
    datasets: dict[str, DatasetRecord]
    methods: dict[str, MethodRecord]

    @property
    def day(self) -> str:
        """The date on which the results were written."""
        return self.written.partition("T")[0]
