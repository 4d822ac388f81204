from collections import Counter

from rpht_bench.runner.schedule import Schedule

SPEC = "{datasets: [iris, wine], repeats: 2, methods: [1nn, cbp, op]}"


def drain(schedule, workers):
    """Take every run, finishing the oldest whenever all the workers are busy."""
    taken, running = [], []
    while schedule:
        if len(running) == workers:
            schedule.finish(running.pop(0), {})
        running.append(schedule.take()[0])
        taken.append((running[-1], running[:-1]))
    return taken


def test_one_worker_runs_every_cell_once_before_any_twice(plan_of):
    runs = plan_of(SPEC).runs() + plan_of(SPEC, "faithful", repeats=1).runs()
    order = [run for run, _ in drain(Schedule(runs), workers=1)]
    assert Counter(order) == Counter(runs)
    assert [run.number for run in order] == sorted(run.number for run in runs)


def test_workers_finish_the_first_round_together_and_then_take_different_splits(plan_of):
    taken = drain(Schedule(plan_of(SPEC.replace(", wine", "")).runs()), workers=2)
    assert [run.number for run, _ in taken[:3]] == [0, 0, 0]
    assert all(run.split != other.split for run, others in taken[3:-3] for other in others)


def test_shared_work_reaches_only_the_later_runs_of_its_split(plan_of):
    schedule, received = Schedule(plan_of(SPEC).runs()), []
    for _ in range(4):
        run, shared = schedule.take()
        received.append(sorted(shared))
        schedule.finish(run, {run.cell.name: b"work"})
    assert received == [[], ["cbp"], ["cbp", "op"], []]
