"""Spreads the C++ file job over worker processes, which an executor may start on other machines."""

import importlib
import json
import multiprocessing.spawn
import os
import pickle
import sys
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
_Job = tuple[Path, Path, int]
_Outcome = tuple[str, list[str], str, str]
_Outcomes = Generator[tuple[int, _Outcome], None, None]

# It imports neither this module, which is slow to load, nor the caller's script.
_WORKER_PROGRAM = """import sys; sys.path[:] = sys.argv[1:]
import pickle
from burnish._burnish import _picture_options, _serve_jobs
_serve_jobs(lambda setup: _picture_options(**pickle.loads(setup)))"""

_ATTEMPTS = 3
_MOST_SUBMITTED = 4096
_local = threading.local()
_abandoned_runs: set[str] = set()


def _make_pool(setup: bytes, count: int | None, timeout: float | None) -> Any:
    """The workers ignore warnings, since the caller has had those that the options give."""
    python = multiprocessing.spawn.get_executable()
    paths = [os.path.abspath(entry) for entry in sys.path]
    return _native._WorkerPool([python, "-W", "ignore", "-c", _WORKER_PROGRAM, *paths], setup, count, timeout)


def _outcomes_from_pool(jobs: list[_Job], pool: Any) -> _Outcomes:
    for index, job in enumerate(jobs):
        pool.submit(index, job)
    while pool.is_busy:
        yield from pool.wait()


def _run_job(run_id: str, job: _Job, setup: bytes, timeout: float | None, attempt: int) -> _Outcome:
    """Runs in a thread of an executor, which keeps one worker process.

    The id and the attempt make each call unique, or Dask would reuse a result.
    """
    if getattr(_local, "run_id", None) != run_id:
        _local.pool = _make_pool(setup, 1, timeout)
        _local.run_id = run_id
    try:
        _local.pool.submit(0, job)
        while not (finished := _local.pool.wait()):
            if run_id in _abandoned_runs:
                raise futures.CancelledError
    except BaseException:
        _local.run_id = None
        _local.pool.close()
        raise
    outcome: _Outcome = finished[0][1]
    return outcome


def _outcomes_from_executor(
    jobs: list[_Job], executor: futures.Executor, setup: bytes, timeout: float | None
) -> _Outcomes:
    """A job that the executor lost is submitted again by itself, so that it fails alone."""
    run_id = uuid.uuid4().hex
    waiting = deque(range(len(jobs)))
    suspects: deque[int] = deque()
    attempts: Counter[int] = Counter()
    running: dict[futures.Future[_Outcome], int] = {}
    try:
        while waiting or suspects or running:
            queue, capacity = (waiting, _MOST_SUBMITTED) if waiting else (suspects, 1)
            while queue and len(running) < capacity:
                index = queue.popleft()
                attempts[index] += 1
                future = executor.submit(_run_job, run_id, jobs[index], setup, timeout, attempts[index])
                running[future] = index
            for future in futures.wait(running, return_when=futures.FIRST_COMPLETED).done:
                index = running.pop(future)
                error = futures.CancelledError() if future.cancelled() else future.exception()
                if error is None:
                    yield index, future.result()
                elif attempts[index] < _ATTEMPTS:
                    suspects.append(index)
                else:
                    message = f"{jobs[index][0]}: its worker failed {_ATTEMPTS} times: {error!r}"
                    yield index, (message.encode(errors="replace").decode(), [], "[]", "{}")
    except BaseException:
        _abandoned_runs.add(run_id)  # It ends the jobs that threads of this process have begun.
        for future in running:
            future.cancel()
        raise


def _with_absolute_paths(options: dict[str, Any]) -> dict[str, Any]:
    """An executor's workers may have another working directory."""
    for name in ("environment", "root"):
        value = options.get(name)
        if isinstance(value, str | os.PathLike) and (name == "root" or value not in ("studio", "none")):
            options = options | {name: Path(value).absolute()}
    return options


def render_files(
    paths: _PathLike | Iterable[_PathLike],
    out_dir: _PathLike,
    *,
    executor: futures.Executor | None = None,
    jobs: int | None = None,
    format: str = "png",
    progress: bool | None = None,
    all_formats: bool = False,
    timeout: float | None = None,
    force: bool = False,
    nerf: bool = False,
    **options: Any,
) -> list[dict[str, Any]]:
    """Draws models, or folders of them, into `out_dir`, and returns the report's entry for each.

    A model that is broken, crashes its worker or takes more than `timeout` seconds is an entry whose status
    is "failed", and does not stop the rest. The default timeout is ten minutes for each frame. Models that
    an earlier run finished with the same options are skipped, unless `force` is set.

    `options` are those of `render`, and must pickle. `nerf` gives each model a folder, with its frames and
    a transforms.json. In a folder only glTF files count, unless `all_formats` is set.

    It draws in `jobs` worker processes, or in one for each thread of an `executor`, whose machines must see
    the same storage. `progress` shows a bar; by default, on a terminal.
    """
    inputs = [paths] if isinstance(paths, str | os.PathLike) else paths
    models = [Path(path).absolute() for path in inputs]
    options = _with_absolute_paths(options) | {"nerf": nerf}
    other_inputs = [value for value in options.values() if isinstance(value, Path)]
    plan = models, Path(out_dir).absolute(), format, other_inputs, all_formats, force
    picture = _native._picture_options(**options)
    setup = pickle.dumps(options)
    with (
        closing(_make_pool(setup, jobs, timeout)) as pool,
        closing(_native._FileRun(*plan, picture, pool)) as run,
    ):
        if others := run.passed_over:
            message = f"passed over {others} files of formats other than glTF: all_formats=True draws them"
            warnings.warn(message, _native.LoadWarning, stacklevel=2)
        pending: list[_Job] = run.jobs
        outcomes = (
            _outcomes_from_pool(pending, pool)
            if executor is None
            else _outcomes_from_executor(pending, executor, setup, timeout)
        )
        hidden = None if progress is None else not progress
        with closing(outcomes):
            for index, outcome in tqdm(outcomes, total=len(pending), unit="model", disable=hidden):
                run.record(index, *outcome)
        return [json.loads(line) for line in run.results]
