"""Prints the seconds that a scene takes to build, to load and to draw, and the memory that all that adds."""

import resource
import sys
import tempfile
import time

import numpy as np

import burnish as bn


def build(kind, count):
    scene, mesh, material = bn.Scene(), bn.Mesh.box(0.01), bn.PbrMaterial()
    scene.add(bn.Node(mesh=bn.Mesh.plane(2, int((count / 2) ** 0.5) if kind == "triangles" else 1)))
    for x, z in np.random.default_rng(0).uniform(-1, 1, (count * (kind != "triangles"), 2)).tolist():
        if kind == "lights":
            scene.add(bn.PointLight(range=0.1, position=(x, 0.05, z)))
        else:
            scene.add(
                bn.Node(
                    mesh=mesh,
                    material=material if kind == "nodes" else bn.PbrMaterial(roughness=abs(x)),
                    position=(x, 0, z),
                )
            )
    return scene


def timed(function, *arguments):
    start = time.perf_counter()
    result = function(*arguments)
    print(time.perf_counter() - start)
    return result


def main(kind, count):
    renderer, camera = bn.Renderer(), bn.Camera.perspective().orbit((0, 0, 0), 0, 60, 3)
    renderer.render(build(kind, 8), camera, 256)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    scene = timed(build, kind, count)
    with tempfile.TemporaryDirectory() as folder:
        bn.save(scene, f"{folder}/a.glb")
        timed(bn.load, f"{folder}/a.glb")
    timed(renderer.render, scene, camera, 256)
    print(max(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before, 1))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
