"""Measurements besides the workloads."""

import os
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from comparison import Result, alternate, report, run, with_empty_cache
from still import stills

HERE = Path(__file__).resolve().parent
MODULES = os.pathsep.join([str(HERE), *filter(None, [os.environ.get("PYTHONPATH")])])


def timed(python, setup, statement):
    script = (
        f"import time\n{setup}\nstart = time.perf_counter()\n{statement}\nprint(time.perf_counter() - start)"
    )
    return partial(run, python, "-c", script)


def compare(title, jobs, options):
    report(title, "s", alternate(title, jobs, options.rounds), lambda result: float(result.output))


def importing(options):
    compare("import", {"burnish": timed(sys.executable, "import numpy", "import burnish")}, options)


def building(options):
    setup = "import burnish as bn; scene, mesh, material = bn.Scene(), bn.Mesh.box(), bn.PbrMaterial()"
    loop = "for i in range(100_000): scene.add(bn.Node(mesh=mesh, material=material, position=(i, 0, 0)))"
    compare("100,000 nodes", {"burnish": timed(sys.executable, setup, loop)}, options)


def loading(options):
    """A sphere of a million triangles. The file has its normals."""
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/sphere.glb"
        run(
            sys.executable,
            "-c",
            f"import burnish as bn; bn.save(bn.Node(mesh=bn.Mesh.sphere(1, 1000)), {path!r})",
        )
        with_trimesh = f"for mesh in trimesh.load({path!r}).geometry.values(): mesh.vertex_normals"
        jobs = {
            "burnish": timed(sys.executable, "import burnish", f"burnish.load({path!r})"),
            "trimesh": timed(options.peers_python, "import trimesh", with_trimesh),
        }
        compare("million triangles", jobs, options)


def folder_of_models(options):
    """f3d's wheel has no command, so each turn of its loop is a Python that does what the command would."""
    one_picture = (
        "import sys, with_f3d; s = with_f3d.Stage(512); "
        "s.add_model(sys.argv[1]); s.save(s.draw(), sys.argv[2])"
    )

    def with_f3d(path, **variables):
        picture = options.pictures / "folder-f3d.png"
        return run(options.peers_python, "-c", one_picture, path, picture, PYTHONPATH=MODULES, **variables)

    def loop(models, **variables):
        return Result("", sum(with_f3d(path, **variables).seconds for path in models.iterdir()), 0)

    def with_burnish(models, **variables):
        with tempfile.TemporaryDirectory() as pictures:
            return run(
                Path(sys.executable).with_name("burnish"), "render", models, "-o", pictures, **variables
            )

    with tempfile.TemporaryDirectory() as folder:
        for path in sorted(options.folder.rglob("*.glb")):
            try:
                with_f3d(path)
                shutil.copy(path, folder)
            except ChildProcessError:
                print(f"folder: f3d cannot draw {path.name}, which is left out")
        models = Path(folder)
        with_burnish(models)  # Now the driver's cache holds the shaders of both.
        warm = {"burnish": partial(with_burnish, models), "f3d": partial(loop, models)}
        empty = {name: partial(with_empty_cache, job) for name, job in warm.items()}
        for title, jobs in {
            f"folder of {len(list(models.iterdir()))}": warm,
            "folder, empty cache": empty,
        }.items():
            report(
                title, "s", alternate(title, jobs, options.rounds, warm_ups=0), lambda result: result.seconds
            )


def fast_views(options):
    """The `views` workload at the fast quality, in each way of asking."""
    setup = (
        "import worker, with_burnish, workloads as w; "
        "s = with_burnish.Stage(128); worker.prepare(s, 'views', '')"
    )
    for title, count, call in [
        ("fast, one by one", 1, "s.draw_with_depth(w.eye(7, i), quality='fast')"),
        ("fast, batched", 2048, "s.draw_batch(range(i, i + 2048), quality='fast')"),
        ("fast, to CUDA", 2048, "s.draw_batch(range(i, i + 2048), quality='fast', to='cuda')"),
    ]:
        script = f"{setup}; print({count} * worker.calls_per_second(lambda i: {call}))"
        jobs = {"burnish": partial(run, sys.executable, "-c", script, PYTHONPATH=MODULES)}
        report(title, "views/s", alternate(title, jobs, options.rounds), lambda result: float(result.output))


def growth(options):
    """Ten times the work, over once."""
    for kind, count in {"nodes": 20_000, "triangles": 100_000, "materials": 5_000, "lights": 500}.items():
        jobs = {
            size: partial(run, sys.executable, HERE / "growth.py", kind, str(size))
            for size in (count, 10 * count)
        }
        small, large = (
            np.median(np.float64([result.output.split() for result in results]), axis=0)
            for results in alternate(kind, jobs, options.rounds).values()
        )
        print(
            f"ten times {count} {kind}:",
            "build {:.1f}, load {:.1f}, draw {:.1f}, memory {:.1f} times".format(*large / small),
        )


SIDE_JOBS = {
    "growth": growth,
    "fast": fast_views,
    "import": importing,
    "build": building,
    "load": loading,
    "folder": folder_of_models,
    "still": stills,
}
