"""provenance.json: what was run, on which data, and by which machine."""

from typing import Any, Literal, TypeAlias

from pydantic import BaseModel

from rpht_bench.data.dataset import TaskName

FORMAT_VERSION = 3
NUMERIC_LIBRARIES = ("numpy", "scipy", "scikit-learn")  # their versions can change any answer
DEFAULT_SETUP = "strengthened"

# The papers that a bundled experiment can belong to, and what it contributes to the report.
Paper: TypeAlias = Literal["thesis", "mola"]
ExperimentRole: TypeAlias = Literal["tables", "sensitivity", "beyond"]
# Every method should beat a `dummy` one, and a nonlinear method should beat a `linear` one.
# Other classifiers' answers are compared with those of the `nearest-neighbour` method.
MethodRole: TypeAlias = Literal["dummy", "linear", "nearest-neighbour"]


class DatasetRecord(BaseModel):
    task: TaskName
    fingerprint: str
    metric: str  # the column of runs.csv that ranks the methods: a key of METRICS
    folds: int  # runs in one repeat
    overlap: float  # Nadeau and Bengio's n_test / (n − n_test); 0 for independent runs
    facts: dict[str, float]  # rows, inputs (not constant), classes; a curve's coefficients, P_g
    methods: dict[str, dict[str, Any]]  # each method planned on it, with its resolved parameters
    label: str = ""  # the name that pages and figures show, if it differs from the typed name
    target: str = ""
    features: list[str] = []
    class_counts: dict[str, int] = {}  # in the order of the classes' numbers
    notes: list[str] = []  # what was left out, grouped or imputed; why this metric ranks


class MethodRecord(BaseModel):
    use: str
    label: str = ""  # the name that pages and figures show, if it differs from the typed name
    role: MethodRole | None = None
    revision: int = 1  # as a built-in learner declares it
    guarded: bool = False  # it may fall back on its base learner
    entry: str = ""  # the spec's name for it, where `grid` or `choices` made several of one entry
    grid: dict[str, Any] = {}  # its point of that entry's grid
    choice: tuple[str, str] | None = None  # which of the spec's `choices` it varies, and to what


class Provenance(BaseModel):
    format_version: int = FORMAT_VERSION
    experiment: str  # the folder's name, without its setup
    title: str
    bundled: bool  # the bundled experiment of this name, but for repeats, seed and `variant`
    setup: str = DEFAULT_SETUP
    variant: dict[str, Any] = {}  # what `--set` and the spec's `params` lay over the setup
    seed: int
    scaling: str
    repeats: int  # asked for so far: each method should have repeats × folds runs
    full_repeats: int  # what the spec calls for in this setup; fewer makes this a quick look
    protocol_repeats: int  # the spec's own, which a costly setup may fall short of
    control: str | None = None  # the one method that the others are tested against
    baseline: str | None = None  # the method that errors and times are divided by
    paper: Paper | None = None
    role: ExperimentRole | None = None
    # With `draws`, the value of each choice in each draw. A run's `repeat` is its draw's number.
    draws: list[dict[str, str]] = []
    claims: dict[str, Any] = {}  # the user's own, as their file gives them
    written: str  # ISO 8601, UTC
    commit: str | None
    machine: dict[str, str]  # that trained most of the runs
    other_machines: list[dict[str, str]] = []
    versions: dict[str, str]
    datasets: dict[str, DatasetRecord]
    methods: dict[str, MethodRecord]

    @property
    def day(self) -> str:
        return self.written.partition("T")[0]
