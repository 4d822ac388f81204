"""Carry out plans: train the runs that are not stored, and write the results folders."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from joblib import cpu_count

from rpht_bench import paths
from rpht_bench.errors import InputError, check_count
from rpht_bench.files import Folder, writing_to
from rpht_bench.results.folder import DEFAULT_FOLDER, Results
from rpht_bench.results.migration import register_format_1_files
from rpht_bench.runner.cache import Cache
from rpht_bench.runner.earlier import EarlierRuns
from rpht_bench.runner.events import Callback, Job, Notice, Recorded, RunFinished, Started
from rpht_bench.runner.folders import Study, find_folder, study_of
from rpht_bench.runner.pool import Cluster, Cores, Pool, mismatch_error
from rpht_bench.runner.record import record
from rpht_bench.spec.plan import Plan

# Experiments run in stages by their spec's `role`, so that the papers' tables are written before
# the other experiments train. A spec with no role is in the first stage.
STAGES = (("tables", None), ("beyond",), ("sensitivity",))


@dataclass(frozen=True)
class Options:
    """The options that change how runs are carried out, but not their results."""

    out: Path = Path("results")
    jobs: int | None = None
    timeout: float | None = None
    force: bool = False
    scheduler: str | None = None
    skip_default: bool = False  # compare a variant only with its default's stored runs

    def __post_init__(self) -> None:
        check_count("jobs", self.jobs, least=1)
        if self.timeout is not None and not 0 < self.timeout < 1e9:
            raise InputError(f"--timeout must be a positive number of seconds, not {self.timeout}")
        if paths.is_reference(self.out):
            raise InputError(f"--out {self.out} is kept for the reference runs; choose another")

    @property
    def workers(self) -> int:
        """The number of runs that this machine trains at once."""
        return self.jobs or cpu_count()


class Runner:
    """Train and record experiments, and report each step to `callback`.

    An experiment is a list of plans, with one plan for each of its setups.
    """

    def __init__(self, options: Options, callback: Callback | None = None) -> None:
        self._options, self._callback = options, callback or (lambda event: None)
        self._cache = Cache(options.out)

    def preview(self, experiments: Sequence[Sequence[Plan]]) -> list[Job]:
        """Find what is stored and what is left to do, without writing anything."""
        out = self._options.out
        jobs = []
        for plan in chain(*experiments):
            jobs += self._make_jobs(plan, find_folder(out, study_of(plan, out), plan.data))
        return jobs

    def run(self, experiments: Sequence[Sequence[Plan]]) -> list[Results]:
        """Train what is missing, and return the results of every plan.

        After Ctrl-C, the runs that have finished are recorded before the interrupt is raised again.
        """
        # This may refuse a plan, so it comes before any folder is made.
        studies = {plan: study_of(plan, self._options.out) for plan in chain(*experiments)}
        pool = self._make_pool()
        results: list[Results] = []
        with closing(pool):
            jobs = [self._experiment_jobs(plans, studies) for plans in experiments]
            self._callback(Started(list(chain(*jobs))))
            for roles in STAGES:
                stage = [experiment for experiment in jobs if experiment[0].plan.spec.role in roles]
                try:
                    self._train(list(chain(*stage)), pool)
                except KeyboardInterrupt:
                    pool.close()
                    self._record([list(filter(self._has_runs, experiment)) for experiment in stage])
                    raise
                results += self._record(stage)
        return results

    def _make_pool(self) -> Pool:
        if self._options.scheduler:
            return Cluster(self._options.scheduler, self._notify)
        return Cores(self._options.workers)

    def _experiment_jobs(self, plans: Sequence[Plan], studies: dict[Plan, Study]) -> list[Job]:
        jobs = []
        for plan in plans:
            jobs += self._make_jobs(plan, self._claim_folder(plan, studies[plan]))
        return jobs

    def _claim_folder(self, plan: Plan, study: Study) -> Path:
        """Choose the plan's results folder, and mark it as belonging to this study."""
        out = self._options.out
        with writing_to(out):
            register_format_1_files(out)
            folder = find_folder(out, study, plan.data)
            Folder(folder).claim(study.marker)
        usual = out / (study.name + study.suffix)
        if folder != usual:
            self._notify(f"{usual} belongs to another study, so these results go in {folder}")
        return folder

    def _make_jobs(self, plan: Plan, folder: Path) -> list[Job]:
        """Make a plan's job and, for a variant, that of the default that it is compared with."""
        job = self._make_job(plan, folder)
        if plan.default is None:
            return [job]
        default = self._make_job(plan.default, folder / DEFAULT_FOLDER)
        to_do = [] if self._options.skip_default else default.to_do
        return [job, replace(default, to_do=to_do, is_default=True)]

    def _make_job(self, plan: Plan, folder: Path) -> Job:
        """Divide a plan's runs into those that are stored and those that are left to train."""
        if self._options.force:
            return Job(plan, folder, stored=[], to_do=plan.runs(), retrained={})
        job = Job(plan, folder, stored=[], to_do=[], retrained={})
        earlier_runs = self._earlier_runs(plan, folder)
        for run in plan.runs():
            if outcome := self._cache.success(run):
                # Drop the predictions and the plot data, to save memory.
                job.stored.append((run, replace(outcome, packed=b"", example={})))
            elif earlier := earlier_runs.get(run):
                job.stored.append((run, earlier.outcome))
            else:
                job.to_do.append(run)
                if reason := earlier_runs.why_retrained(run):
                    job.retrained[run.key] = reason
        return job

    def _earlier_runs(self, plan: Plan, folder: Path) -> EarlierRuns:
        # Another folder is checked by rerunning it with `--force`, so its rows must not be copied.
        return EarlierRuns(plan, folder, self._cache, search_nearby=not self._options.force)

    def _train(self, jobs: list[Job], pool: Pool) -> None:
        # Two experiments may call for the same run, which is then trained once.
        runs = {run.key: run for job in jobs for run in job.to_do}
        new_runs = [run for run in runs.values() if not self._cache.was_trained(run)]
        data = {key: dataset for job in jobs for key, dataset in job.plan.data.items()}
        for run, outcome in pool.train(new_runs, data, self._options.timeout):
            if self._options.scheduler:  # a remote worker may have other files or libraries
                changed = self._cache.changes(run, outcome)
                if changed:
                    raise mismatch_error(f"its {changed[0]} differs from this machine's")
            self._cache.put(run, outcome)
            self._callback(RunFinished(run, outcome))

    def _has_runs(self, job: Job) -> bool:
        return bool(job.stored) or any(map(self._cache.was_trained, job.to_do))

    def _record(self, experiments: list[list[Job]]) -> list[Results]:
        recorded = []
        for experiment in experiments:
            written = {job: self._record_job(job) for job in experiment}
            setups = [results for job, results in written.items() if not job.is_default]
            if setups:
                recorded.append(setups)
        if recorded:
            self._callback(Recorded(recorded))
        return list(chain(*recorded))

    def _record_job(self, job: Job) -> Results:
        with writing_to(self._options.out):
            earlier_runs = self._earlier_runs(job.plan, job.folder)
            results, set_aside = record(job.plan, self._cache, earlier_runs, job.folder)
        if set_aside and not job.is_default:
            self._notify(f"The earlier results that these replace are kept in {set_aside}")
        return results

    def _notify(self, text: str) -> None:
        self._callback(Notice(text))
