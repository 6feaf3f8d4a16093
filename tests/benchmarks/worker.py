"""Runs one workload with one renderer, and prints its frames a second.

A renderer is a module `with_NAME` that has a `Stage`. Node i of a stage has material i modulo 100.
"""

import importlib
import sys
import time

import workloads as w

SECONDS = 2
LEAST_CALLS = 3
BATCH = 512


def prepare(stage, name, model):
    """Returns the function that makes a frame."""
    distance = w.WORKLOADS[name].distance
    if name in ("cold", "orbit"):
        stage.add_model(model)
        return lambda frame: stage.draw(w.eye(distance, frame))
    if name == "town":
        stage.add_distinct_shapes(w.town())
        return lambda frame: stage.draw(w.eye(distance, frame, slope=0.8))
    if not hasattr(stage, "add_shapes"):
        raise NotImplementedError("it has no nodes to script")
    if name == "views":
        stage.add_shapes(w.sphere(), w.grid(5, 1, 4)[::2])
        stage.add_shapes(w.cube(), w.grid(5, 1, 4)[1::2])
        return lambda frame: stage.draw_with_depth(w.eye(distance, frame))[0]
    positions = w.grid(25, 16, 25) if name == "crowd" else w.grid(10, 10, 1)
    stage.add_shapes(w.cube() if name == "crowd" else w.sphere(), positions)

    def change_and_draw(frame):
        stage.move(w.waved(positions, frame)) if name == "crowd" else stage.restyle(*w.styles(frame))
        return stage.draw(w.eye(distance, 0))

    return change_and_draw


def calls_per_second(function):
    function(1)
    calls, start = 0, time.perf_counter()
    while calls < LEAST_CALLS or time.perf_counter() - start < SECONDS:
        calls += 1
        function(1 + calls)
    return calls / (time.perf_counter() - start)


def main(renderer, name, model, picture):
    stage = importlib.import_module(f"with_{renderer}").Stage(w.WORKLOADS[name].size)
    draw = prepare(stage, name, model)
    stage.save(draw(0), picture)
    if name == "views" and hasattr(stage, "draw_batch"):
        print(
            BATCH * calls_per_second(lambda call: stage.draw_batch(range(call * BATCH, (call + 1) * BATCH)))
        )
    elif name != "cold":
        print(calls_per_second(draw))


if __name__ == "__main__":
    main(*sys.argv[1:])
