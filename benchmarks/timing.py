"""Timing inside one process."""

import time
from collections.abc import Callable


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def best_of(rounds: int, jobs: dict[str, Callable[[], object]]) -> dict[str, float]:
    """The jobs take turns, so that a busy moment hits them alike."""
    times = [[seconds(job) for job in jobs.values()] for _round in range(rounds)]
    return dict(zip(jobs, map(min, zip(*times, strict=True)), strict=True))
