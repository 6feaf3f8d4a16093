"""Times Burnish beside other renderers, in alternating runs, and saves each one's picture."""

import argparse
import contextlib
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

from comparison import PATIENCE, alternate, report, run, with_empty_cache
from side_jobs import SIDE_JOBS
from workloads import BATCHES, WORKLOADS, WORLDS

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
ASSETS = Path(os.environ.get("BURNISH_ASSETS", ROOT.parent / "shared" / "assets"))
PEERS = ("pyrender", "panda3d", "pyvista", "open3d", "pygfx", "f3d", "mujoco", "bare", "bare_2x2")


@contextlib.contextmanager
def virtual_display():
    """Panda3D needs one. It is started once, so that no renderer's time includes it."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "640x640x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def measure(renderer, workload, options, display, **variables):
    python = sys.executable if renderer == "burnish" else options.peers_python
    picture = options.pictures / f"{workload}-{renderer}.png"
    variables |= {"DISPLAY": display} if renderer == "panda3d" else {}
    variables |= {"MUJOCO_GL": "disable"} if renderer == "mujoco" else {}
    command = python, HERE / "worker.py", renderer, workload, options.model, picture
    return run(*command, patience=PATIENCE * (5 if workload in BATCHES else 1), **variables)


def takes_part(peer, workload):
    if workload in BATCHES or peer == "mujoco":
        return workload in WORLDS and peer == "mujoco"
    if workload == "town":
        return peer == "panda3d"
    # The bare loops bound the drawing alone: they load with trimesh and Pillow.
    return workload != "cold" or not peer.startswith("bare")


def compare(workload, options, display):
    peers = [name for name in options.peers if takes_part(name, workload)]

    def runs(warm_ups=0, empty_cache=False):
        jobs = {name: partial(measure, name, workload, options, display) for name in ("burnish", *peers)}
        if empty_cache:
            jobs = {name: partial(with_empty_cache, job) for name, job in jobs.items()}
        return alternate(workload, jobs, options.rounds, warm_ups)

    if workload != "cold":
        unit = "views/s" if workload in BATCHES else "frames/s"
        report(workload, unit, runs(), lambda result: float(result.output.split()[-1]))
        return
    warm = runs(warm_ups=1)
    report("cold", "s", warm, lambda result: result.seconds)
    report("cold, peak memory", "MB", warm, lambda result: result.megabytes)
    report("cold, empty cache", "s", runs(empty_cache=True), lambda result: result.seconds)


def main():
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument(
        "--workloads", nargs="+", choices=[*WORKLOADS, *SIDE_JOBS], default=[*WORKLOADS, *SIDE_JOBS]
    )
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=PEERS)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--model", type=Path, default=ASSETS / "khronos" / "DamagedHelmet" / "DamagedHelmet.glb"
    )
    parser.add_argument(
        "--folder", type=Path, default=ASSETS / "khronos", help="its .glb files are the folder job"
    )
    parser.add_argument(
        "--environment",
        type=Path,
        default=ASSETS / "environments" / "lightroom.hdr",
        help="it lights the still job's model",
    )
    parser.add_argument("--pictures", type=Path, default=ROOT / "build" / "bench")
    parser.add_argument("--peers-python", default=sys.executable, help=argparse.SUPPRESS)
    parser.add_argument("--cycles-python", default=sys.executable, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if not options.model.is_file():
        parser.error(f"{options.model} is missing: give Khronos's DamagedHelmet.glb as --model")
    options.pictures.mkdir(parents=True, exist_ok=True)
    with virtual_display() if "panda3d" in options.peers else contextlib.nullcontext("") as display:
        for workload in options.workloads:
            SIDE_JOBS[workload](options) if workload in SIDE_JOBS else compare(workload, options, display)
    print(f"The pictures are in {options.pictures}")


if __name__ == "__main__":
    main()
