"""Writes a labelled data set: shapes with random materials and lights, each scene seen from several poses."""

import argparse
import json
from pathlib import Path

import numpy as np

import burnish as bn

SIZE = (320, 240)
INTRINSICS = [[300.0, 0.0, 159.5], [0.0, 300.0, 119.5], [0.0, 0.0, 1.0]]
SHAPES = {"box": bn.Mesh.box(), "ball": bn.Mesh.sphere(), "cone": bn.Mesh.cone(), "can": bn.Mesh.cylinder()}
CLASSES = ["nothing", "floor", *SHAPES]


def random_material(rng: np.random.Generator) -> bn.PbrMaterial:
    return bn.PbrMaterial(
        base_color=rng.uniform(0.05, 0.9, 3), metallic=rng.integers(2), roughness=rng.uniform(0.1, 1)
    )


def random_scene(rng: np.random.Generator) -> bn.Scene:
    sky = bn.Environment.studio().set_rotation(rng.uniform(0, 360)).set_intensity(rng.uniform(0.3, 0.8))
    scene = bn.Scene(environment=sky, background="environment")
    sun = scene.add(bn.DirectionalLight(color=rng.uniform(0.8, 1, 3), intensity=rng.uniform(1, 3)))
    sun.set_euler(rng.uniform(0, 360), rng.uniform(-70, -25))
    scene.add(bn.Node(mesh=bn.Mesh.plane(12), material=random_material(rng), label=CLASSES.index("floor")))
    for cell in rng.choice(9, 6, replace=False):
        name, size = str(rng.choice(list(SHAPES))), rng.uniform(0.4, 0.7)
        node = scene.add(
            bn.Node(name, mesh=SHAPES[name], material=random_material(rng), label=CLASSES.index(name))
        )
        node.set_position((cell % 3 - 1, size / 2, cell // 3 - 1)).set_scale(size).set_euler(
            rng.uniform(0, 90)
        )
    return scene


def write_scene(renderer: bn.Renderer, folder: Path, views: int, rng: np.random.Generator) -> None:
    scene = random_scene(rng)
    camera = bn.Camera.from_opencv(INTRINSICS, SIZE)
    poses = bn.orbit_poses(
        (0, 0.3, 0), rng.uniform(0, 360, views), rng.uniform(10, 60, views), rng.uniform(3, 5, views)
    )
    batch = renderer.render_batch(scene, camera, poses=poses, outputs=("color", "depth", "id", "label"))

    folder.mkdir(parents=True, exist_ok=True)
    for number, view in enumerate(batch):
        view.save(folder / f"{number:03}.png")
        view.save(folder / f"{number:03}.npz")
    cameras = {
        "intrinsics": INTRINSICS,
        "world_to_cameras": [camera.set_matrix(pose).opencv_extrinsics().tolist() for pose in poses],
        "classes": CLASSES,
        "objects": {node.id: node.world_matrix.tolist() for node in scene.children if node.mesh},
    }
    (folder / "cameras.json").write_text(json.dumps(cameras))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scenes", type=int, default=10)
    parser.add_argument("--views", type=int, default=16)
    options = parser.parse_args()
    with bn.Renderer() as renderer:
        for number in range(options.scenes):
            write_scene(
                renderer, options.folder / f"{number:04}", options.views, np.random.default_rng(number)
            )


if __name__ == "__main__":
    main()
