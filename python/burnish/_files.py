"""Spreads the C++ file job over an executor."""

import importlib
import json
import multiprocessing
import os
import threading
import uuid
import warnings
from collections import Counter, deque
from collections.abc import Generator, Iterable
from concurrent import futures
from contextlib import closing
from pathlib import Path
from typing import Any

from tqdm.auto import tqdm

_native: Any = importlib.import_module("burnish._burnish")

_PathLike = str | os.PathLike[str]
_Job = tuple[Path, Path]
_Outcome = tuple[str, list[str], str]

_ATTEMPTS = 3
_local = threading.local()


def _run_job(run_id: str, job: _Job, options: dict[str, Any], attempt: int) -> _Outcome:
    """Runs in a worker. The id and the attempt make each call unique, or Dask would reuse a result."""
    if getattr(_local, "run_id", None) != run_id:
        _local.worker = None
        _local.worker = _native._start_worker(None, **options)
        _local.run_id = run_id
    outcome: _Outcome = _local.worker.run(job)
    return outcome


def _limit_threads(count: int) -> None:
    """Runs in each new worker, since a spawned process does not inherit `set_thread_count`."""
    _native.set_thread_count(count)


class _Workers:
    """The caller's executor, or a pool of spawned processes that is rebuilt when one of them dies."""

    def __init__(self, executor: futures.Executor | None, count: int, threads_each: int) -> None:
        self._given = executor
        self._count = count
        self._threads_each = threads_each
        self._pool: futures.ProcessPoolExecutor | None = None
        # A death fails all that a pool holds, so it is given little. A cluster's size is unknown.
        self.capacity = 2 * count if executor is None else 4096

    def submit(self, *arguments: Any) -> "futures.Future[_Outcome]":
        if self._given is not None:
            return self._given.submit(_run_job, *arguments)
        try:
            return (self._pool or self._start()).submit(_run_job, *arguments)
        except futures.BrokenExecutor:
            return self._start().submit(_run_job, *arguments)

    def _start(self) -> futures.ProcessPoolExecutor:
        self.close()
        self._pool = futures.ProcessPoolExecutor(
            self._count, multiprocessing.get_context("spawn"), _limit_threads, (self._threads_each,)
        )
        if self._pool.submit(int).exception():
            raise RuntimeError('no worker starts: call render_files under `if __name__ == "__main__":`')
        return self._pool

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _outcomes(
    jobs: list[_Job], workers: _Workers, options: dict[str, Any]
) -> Generator[tuple[int, _Outcome], None, None]:
    """A job whose worker died is tried again by itself, so that a file that kills workers fails alone."""
    run_id = uuid.uuid4().hex
    waiting = deque(range(len(jobs)))
    suspects: deque[int] = deque()
    attempts: Counter[int] = Counter()
    running: dict[futures.Future[_Outcome], int] = {}
    try:
        while waiting or suspects or running:
            queue, capacity = (waiting, workers.capacity) if waiting else (suspects, 1)
            while queue and len(running) < capacity:
                index = queue.popleft()
                attempts[index] += 1
                running[workers.submit(run_id, jobs[index], options, attempts[index])] = index
            for future in futures.wait(running, return_when=futures.FIRST_COMPLETED).done:
                index = running.pop(future)
                error = futures.CancelledError() if future.cancelled() else future.exception()
                if error is None:
                    yield index, future.result()
                elif attempts[index] < _ATTEMPTS:
                    suspects.append(index)
                else:
                    message = f"{jobs[index][0]}: its worker failed {_ATTEMPTS} times: {error!r}"
                    yield index, (message.encode(errors="replace").decode(), [], "[]")
    finally:
        for future in running:
            future.cancel()


def render_files(
    paths: _PathLike | Iterable[_PathLike],
    out_dir: _PathLike,
    *,
    executor: futures.Executor | None = None,
    jobs: int | None = None,
    format: str = "png",
    progress: bool | None = None,
    all_formats: bool = False,
    **options: Any,
) -> list[dict[str, Any]]:
    """Draws models, or folders of them, into `out_dir`, and returns the report's entry for each.

    A bad file is an entry whose status is "failed", and does not stop the rest. Files that an earlier run
    finished with the same options are skipped. `options` are those of `render`, and must pickle. In a
    folder only glTF files count, unless `all_formats` is set.

    By default it runs in `jobs` spawned processes, so a script must call it under
    `if __name__ == "__main__":`. The workers of another `executor` must see the same storage. `progress`
    shows a bar; by default, on a terminal.
    """
    inputs = [paths] if isinstance(paths, str | os.PathLike) else paths
    for name in ("environment", "root"):  # Workers may have another working directory.
        value = options.get(name)
        if isinstance(value, str | os.PathLike) and (name == "root" or value not in ("studio", "none")):
            options[name] = Path(value).absolute()
    other_inputs = [value for value in options.values() if isinstance(value, Path)]
    models = [Path(path).absolute() for path in inputs]
    plan = models, Path(out_dir).absolute(), format, other_inputs, all_formats
    run = _native._plan_files(plan, **options)
    if others := run.passed_over:
        message = f"passed over {others} files of formats other than glTF: all_formats=True draws them"
        warnings.warn(message, _native.LoadWarning, stacklevel=2)

    pending: list[_Job] = run.jobs
    threads: int = _native._thread_count()
    count = min(threads, 4) if jobs is None else jobs
    if count < 1:
        raise ValueError(f"jobs must be at least 1, not {jobs}")
    threads_each = max(threads // min(count, len(pending) or 1), 1)
    hidden = None if progress is None else not progress
    with (
        closing(_Workers(executor, count, threads_each)) as workers,
        closing(_outcomes(pending, workers, options)) as outcomes,
    ):
        for index, outcome in tqdm(outcomes, total=len(pending), unit="model", disable=hidden):
            run.record(index, *outcome)
    return [json.loads(line) for line in run.results]
