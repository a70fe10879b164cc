"""Carries a study out, here or in other processes."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from queue import SimpleQueue
from typing import Any

from games.bots.fast import has_numba
from games.bots.worker import Worker
from games.engine.reading import Json
from games.lab.study import Answers, Job, Study

LONG_RUN_SECONDS = 6  # A shorter run would be over before other processes had warmed up.
SLOWER_WITHOUT_NUMBA = 100
MOST_PROCESSES = 8
PROGRESS_SECONDS = 0.5

Progress = Callable[[float], object]  # Is told the share that is done. It may raise, to cancel.


def processes_for(study: Study) -> int:
    """None for a short run, and otherwise one for each core."""
    cores = min(os.cpu_count() or 1, MOST_PROCESSES)
    seconds = study.seconds * (1 if has_numba() else SLOWER_WITHOUT_NUMBA)
    return cores if cores > 1 and seconds > LONG_RUN_SECONDS else 0


def run_study(study: Study, *, processes: int = 0, progress: Progress = float) -> Json:
    """The study's report. With no `processes`, the work is done in this one."""
    jobs = study.jobs()
    results = _run_elsewhere(jobs, processes, progress) if processes else _run_here(jobs, progress)
    answers: Answers = {}
    for job, result in zip(jobs, results, strict=True):
        answers.setdefault(job.key, []).append(result)
    return study.report(answers)


def _run_here(jobs: Sequence[Job], progress: Progress) -> list[Any]:
    results, done, total = [], 0.0, sum(job.seconds for job in jobs)
    for job in jobs:
        results.append(job.work())
        done += job.seconds
        progress(done / total)
    return results


def _run_elsewhere(jobs: Sequence[Job], processes: int, progress: Progress) -> list[Any]:
    workers = [Worker() for _process in range(min(processes, len(jobs)))]
    idle = SimpleQueue[Worker]()
    for worker in workers:
        idle.put(worker)

    def run(job: Job) -> Any:
        worker = idle.get()
        try:
            return worker.call(job.work)
        finally:
            idle.put(worker)

    pool, total = ThreadPoolExecutor(len(workers)), sum(job.seconds for job in jobs)
    try:
        futures = {pool.submit(run, job): job.seconds for job in jobs}
        waiting = set(futures)
        while waiting:
            finished, waiting = wait(waiting, PROGRESS_SECONDS, FIRST_EXCEPTION)
            for future in finished:
                future.result()
            progress(1 - sum(futures[future] for future in waiting) / total)
        return [future.result() for future in futures]
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.stop()
