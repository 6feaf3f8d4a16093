"""Writes pictures of a cluttered table top, with masks, boxes and poses, as a COCO set and a BOP set."""

import sys
from pathlib import Path

import numpy as np

import burnish as bn

SHAPES = {
    "box": bn.Mesh.box((0.12, 0.08, 0.06)),
    "ball": bn.Mesh.sphere(0.04),
    "can": bn.Mesh.cylinder(0.033, 0.12),
    "cone": bn.Mesh.cone(0.045, 0.14),
    "ring": bn.Mesh.torus(0.04, 0.015),
}
K = np.array([[600, 0, 319.5], [0, 600, 239.5], [0, 0, 1]])
folder = Path(sys.argv[1])
count = int(sys.argv[2]) if len(sys.argv) > 2 else 100
rng = np.random.default_rng(0)


def random_material() -> bn.PbrMaterial:
    return bn.PbrMaterial(base_color=rng.uniform(0.03, 0.8, 3), roughness=rng.uniform(0.2, 1))


scene = bn.Scene(background="environment")
sun = scene.add(bn.DirectionalLight(intensity=2, casts_shadow=True))
table = scene.add(bn.Node("table", mesh=bn.Mesh.box((1.2, 0.04, 0.9)), position=(0, -0.02, 0)))
objects = [
    scene.add(bn.Node(name, mesh=mesh, label=label))
    for label, (name, mesh) in enumerate(SHAPES.items(), 1)
    for _ in range(3)
]
camera = bn.Camera.from_opencv(K, (640, 480))

with (
    bn.Renderer() as renderer,
    bn.datasets.CocoWriter(folder / "coco", dict(enumerate(SHAPES, 1))) as coco,
    bn.datasets.BopWriter(folder / "bop") as bop,
):
    for _ in range(count):
        for node, cell in zip(objects, rng.permutation(20), strict=False):
            height = -SHAPES[node.name].positions[:, 1].min()
            node.position = (0.135 * (cell % 5 - 2), height, 0.135 * (cell // 5 - 1.5))
            node.set_euler(rng.uniform(0, 360)).set_material(random_material())
        table.material = random_material()
        sun.set_euler(rng.uniform(0, 360), rng.uniform(-70, -30))
        camera.orbit((0, 0.03, 0), rng.uniform(0, 360), rng.uniform(15, 50), rng.uniform(0.7, 1))

        frame = renderer.render(
            scene, camera, outputs=("color", "depth"), exposure=0.6, ambient_occlusion=True
        )
        annotations = renderer.annotate(scene, camera, objects)
        coco.add(frame, annotations, camera)
        bop.add(frame, annotations, camera)
