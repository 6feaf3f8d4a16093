"""The `still` job: a new process makes a path-traced picture on the CPU, beside Cycles at the same error.

A renderer's error is the mean difference, in sRGB levels, from its own converged picture: 1,024 samples with
another seed, denoised. To keep those affordable, the error is measured in a fixed crop of 80x80 pixels.
"""

import hashlib
import importlib.util
import sys
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import still_scenes
from comparison import alternate, report, run
from PIL import Image

HERE = Path(__file__).resolve().parent
REFERENCE_SAMPLES = 1024
CYCLES_SAMPLES = [2**power for power in range(3, 9)]
MARGIN = 8  # Pixels at the edge of a converged crop, where a denoiser lacks neighbours.
PATIENCE = 600


@dataclass
class Tracer:
    name: str
    python: str
    stem: Path  # That of its pictures.
    build: bytes = b""  # What else its converged picture depends on.

    @property
    def script(self):
        return HERE / f"still_{self.name}.py"

    def picture(self, suffix=""):
        return Path(f"{self.stem}-{self.name}{suffix}.png")

    def draw(self, still, suffix=""):
        return run(self.python, self.script, still.to_json(), self.picture(suffix), patience=PATIENCE)

    def reference(self, still):
        """It is kept until the scene, the script or Burnish's build changes."""
        still = replace(still, samples=REFERENCE_SAMPLES, seed=1, only_crop=True)
        sources = still.to_json().encode() + Path(still.model).read_bytes() + self.script.read_bytes()
        suffix = f"-converged-{hashlib.sha256(sources + self.build).hexdigest()[:8]}"
        if not self.picture(suffix).exists():
            self.draw(still, suffix)
        return read_levels(self.picture(suffix))

    def error(self, still):
        self.draw(still)
        left, top, right, bottom = still.crop_box()
        difference = read_levels(self.picture())[top:bottom, left:right] - self.reference(still)
        return np.abs(difference[MARGIN:-MARGIN, MARGIN:-MARGIN]).mean()


def read_levels(path):
    with Image.open(path) as picture:
        return np.asarray(picture.convert("RGB"), dtype=float)


def match_error(title, cycles, still, goal):
    """The settings that just reach the goal, between two powers of two; or else the most that were tried."""
    before = None
    for samples in CYCLES_SAMPLES:
        error = cycles.error(replace(still, samples=samples))
        print(f"{title:19} {'cycles':12} {error:9.2f} levels with {samples} samples", flush=True)
        if error <= goal:
            samples = (
                round(samples / 2 ** (np.log(goal / error) / np.log(before / error))) if before else samples
            )
            print(f"{title:19} {'cycles':12} is timed with {samples} samples", flush=True)
            return replace(still, samples=samples)
        before = error
    print(f"{title:19} Cycles has not reached Burnish's error, so the ratio is a lower bound")
    return replace(still, samples=samples)


def compare_still(name, still, options):
    title, stem = f"still, {name}", options.pictures.resolve() / f"still-{name}"
    build = Path(importlib.util.find_spec("burnish._burnish").origin).read_bytes()
    burnish, cycles = (
        Tracer("burnish", sys.executable, stem, build),
        Tracer("cycles", options.cycles_python, stem),
    )
    goal = burnish.error(still)
    print(f"{title:19} {'burnish':12} {goal:9.2f} levels from its converged picture, in a crop", flush=True)
    jobs = {"burnish": partial(burnish.draw, still)}
    try:
        jobs["cycles"] = partial(cycles.draw, match_error(title, cycles, still, goal))
    except ChildProcessError as error:
        print(f"{title:19} {'cycles':12} does not run: {error}")
    # Measuring the errors has warmed the caches.
    report(title, "s", alternate(title, jobs, options.rounds, warm_ups=0), lambda result: result.seconds)


def stills(options):
    compare_still(
        "helmet", still_scenes.helmet(options.model.resolve(), options.environment.resolve()), options
    )
    compare_still("window", still_scenes.window(options.pictures.resolve()), options)
