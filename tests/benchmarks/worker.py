"""Runs one workload with one renderer, and prints its frames or views a second.

A renderer is a module `with_NAME` that has a `Stage`. Node i of a stage has material i modulo 100.
"""

import importlib
import sys
import time

import numpy as np
import workloads as w

SECONDS = 2
LEAST_CALLS = 3
BATCH = 512
HELMETS = 1024
CUDA_BATCH = 2048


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


def prepare_batch(stage, name, model):
    """Returns how many views a call draws, the function that draws them, and some of their pictures."""
    if name in w.WORLDS:
        count = w.WORLD_COUNTS["gpu" if stage.is_on_gpu else "cpu"]
        steps = [w.body_matrices(count, step) for step in range(w.STEPS)]
        stage.add_worlds(w.bodies(name), w.body_colors(count), steps, shadows=name == "worlds-shadows")
        return count, lambda call: stage.draw_worlds(call % w.STEPS), stage.pictures_of_worlds()
    if name == "views-cuda":
        if not stage.is_on_gpu:
            raise NotImplementedError("it needs a GPU")
        prepare(stage, "views", model)
        poses = [w.pose(w.eye(w.WORKLOADS[name].distance, frame)) for frame in range(CUDA_BATCH)]
    else:
        stage.add_model(model)
        eyes = np.array([w.eye(1, frame * 2 * np.pi / 0.05 / HELMETS) for frame in range(HELMETS)])
        poses = [w.pose(w.WORKLOADS[name].distance * eye / np.linalg.norm(eye)) for eye in eyes]
    poses, quality = np.float32(poses), "good" if name == "helmets-good" else "fast"
    pictures = stage.draw_poses(poses[:: len(poses) // 16], quality, to="numpy").color
    return len(poses), lambda call: stage.draw_poses(poses, quality), pictures


def calls_per_second(function):
    function(1)
    calls, start = 0, time.perf_counter()
    while calls < LEAST_CALLS or time.perf_counter() - start < SECONDS:
        calls += 1
        function(1 + calls)
    return calls / (time.perf_counter() - start)


def main(renderer, name, model, picture):
    stage = importlib.import_module(f"with_{renderer}").Stage(w.WORKLOADS[name].size)
    if name in w.BATCHES:
        from PIL import Image  # Not at the top, where it would be a part of every cold start.

        count, draw, pictures = prepare_batch(stage, name, model)
        Image.fromarray(w.contact_sheet(pictures)).save(picture)
        print(count * calls_per_second(draw))
        return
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
