"""Runs one workload with one renderer, and prints its frames a second.

A renderer is a module `with_NAME` that has a `Stage`.
"""

import importlib
import sys
import time

import workloads as w

SECONDS = 2
LEAST_FRAMES = 3


def prepare(stage, name, model):
    """Returns the function that makes a frame."""
    distance = w.WORKLOADS[name].distance
    if name in ("cold", "orbit"):
        stage.add_model(model)
        return lambda frame: stage.draw(w.eye(distance, frame))

    def crowd(frame):
        stage.move(w.crowd_positions(frame))
        return stage.draw(w.eye(distance, 0))

    stage.add_cubes(len(w.CROWD))
    return crowd


def main(renderer, name, model, picture):
    stage = importlib.import_module(f"with_{renderer}").Stage(w.WORKLOADS[name].size)
    draw = prepare(stage, name, model)
    stage.save(draw(0), picture)
    if name == "cold":
        return
    draw(1)
    frames, start = 0, time.perf_counter()
    while frames < LEAST_FRAMES or time.perf_counter() - start < SECONDS:
        frames += 1
        draw(1 + frames)
    print(frames / (time.perf_counter() - start))


if __name__ == "__main__":
    main(*sys.argv[1:])
