"""Runs programs in turn, and prints how they compare."""

import os
import statistics
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass

PATIENCE = 40


@dataclass
class Result:
    output: str
    seconds: float
    megabytes: float


def run(*command, patience=PATIENCE, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"} | variables
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+", errors="replace") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors, env=environment)
        alarm = threading.Timer(patience, process.kill)
        alarm.start()
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        alarm.cancel()
        if seconds >= patience:
            raise ChildProcessError(f"it has not ended after {patience} s")
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise ChildProcessError(f"status {process.returncode}: {errors.read().strip().splitlines()[-1:]}")
        return Result(output.read(), seconds, usage.ru_maxrss / 1024)


def with_empty_cache(job):
    """`job` takes environment variables. These hide the shaders that the driver has compiled before."""
    with tempfile.TemporaryDirectory() as cache:
        return job(MESA_SHADER_CACHE_DIR=cache, __GL_SHADER_DISK_CACHE_PATH=cache)


def alternate(title, jobs, rounds, warm_ups=1):
    """The first rounds only warm the disk's and the driver's caches."""
    results = {name: [] for name in jobs}
    for _ in range(warm_ups + rounds):
        for name in list(results):
            try:
                results[name].append(jobs[name]())
            except ChildProcessError as error:
                print(f"{title:19} {name:12} does not run: {error}")
                del results[name]
    return {name: values[warm_ups:] for name, values in results.items()}


def report(title, unit, results, figure_of):
    medians = {}
    for name, values in results.items():
        figures = [figure_of(value) for value in values]
        medians[name] = statistics.median(figures)
        print(f"{title:19} {name:12} {medians[name]:9.5g} {unit} ({min(figures):.4g} to {max(figures):.4g})")
    own = medians.pop("burnish", None)
    medians = {name: value for name, value in medians.items() if not name.startswith("bare")}
    if own and medians:
        ratios = {
            name: own / value if unit.endswith("/s") else value / own for name, value in medians.items()
        }
        best = min(ratios, key=ratios.get)
        print(f"{title:19} Burnish is {ratios[best]:.2f} times as good as {best}, the best peer")
    print(flush=True)
