"""Times Burnish beside other renderers, in alternating runs, and saves each one's picture."""

import argparse
import contextlib
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from workloads import WORKLOADS

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
ASSETS = Path(os.environ.get("BURNISH_ASSETS", ROOT.parent / "shared" / "assets"))
PEERS = ("pyrender", "panda3d")


@contextlib.contextmanager
def virtual_display():
    """Panda3D needs one. It is started once, so that no renderer's time includes it."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "640x640x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def measure(renderer, workload, options, display):
    """Seconds for `cold`, and frames a second for the rest."""
    python = sys.executable if renderer == "burnish" else options.peers_python
    picture = options.pictures / f"{workload}-{renderer}.png"
    environment = {**os.environ, "DISPLAY": display if renderer == "panda3d" else ""}
    start = time.perf_counter()
    result = subprocess.run(
        [python, HERE / "worker.py", renderer, workload, options.model, picture],
        capture_output=True,
        text=True,
        env=environment,
        check=True,
    )
    return time.perf_counter() - start if workload == "cold" else float(result.stdout.split()[-1])


def compare(workload, options, display):
    figures = {renderer: [] for renderer in ("burnish", *options.peers)}
    for round_number in range(options.rounds + 1):
        for renderer in list(figures):
            try:
                # The first round only warms the disk's and the driver's caches.
                figure = measure(
                    renderer, workload if round_number or workload == "cold" else "cold", options, display
                )
                figures[renderer] += [figure] if round_number else []
            except subprocess.CalledProcessError as error:
                print(f"{workload:6} {renderer:9} does not run: {error.stderr.strip().splitlines()[-1:]}")
                del figures[renderer]
    medians = {renderer: statistics.median(values) for renderer, values in figures.items()}
    unit = "s" if workload == "cold" else "frames/s"
    for renderer, values in figures.items():
        spread = f"{min(values):.2f} to {max(values):.2f}"
        print(f"{workload:6} {renderer:9} {medians[renderer]:8.2f} {unit} ({spread})")
    speeds = {renderer: 1 / value if workload == "cold" else value for renderer, value in medians.items()}
    own = speeds.pop("burnish", None)
    if own and speeds:
        best = max(speeds, key=speeds.get)
        print(
            f"{workload:6} Burnish is {own / speeds[best]:.1f} times as fast as {best}, the fastest peer\n",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--workloads", nargs="+", choices=WORKLOADS, default=list(WORKLOADS))
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=PEERS)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--model", type=Path, default=ASSETS / "khronos" / "DamagedHelmet" / "DamagedHelmet.glb"
    )
    parser.add_argument("--pictures", type=Path, default=ROOT / "build" / "bench")
    parser.add_argument("--peers-python", default=sys.executable, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if not options.model.is_file():
        parser.error(f"{options.model} is missing: give Khronos's DamagedHelmet.glb as --model")
    options.pictures.mkdir(parents=True, exist_ok=True)
    with virtual_display() if "panda3d" in options.peers else contextlib.nullcontext("") as display:
        for workload in options.workloads:
            compare(workload, options, display)
    print(f"The pictures are in {options.pictures}")


if __name__ == "__main__":
    main()
