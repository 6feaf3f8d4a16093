import os

import numpy as np
import workloads as w

os.environ["PYOPENGL_PLATFORM"] = "egl"
np.infty = np.inf  # NumPy 2 removed it, and pyrender still uses it.

import pyrender  # noqa: E402
import trimesh  # noqa: E402
from PIL import Image  # noqa: E402


class Stage:
    """pyrender has no environment light. Its offscreen target always has four samples."""

    def __init__(self, size):
        self.scene = pyrender.Scene(bg_color=(0, 0, 0, 0))
        self.scene.add(pyrender.DirectionalLight(intensity=w.LUX), pose=w.pose(w.TOWARD_LIGHT))
        self.camera = self.scene.add(pyrender.PerspectiveCamera(np.radians(w.FOV), znear=0.1, zfar=200))
        self.renderer = pyrender.OffscreenRenderer(size, size)

    def add_model(self, path):
        for mesh in trimesh.load(path, process=False).dump():
            self.scene.add(pyrender.Mesh.from_trimesh(mesh))

    def add_cubes(self, count):
        positions, normals, triangles = w.cube()
        meshes = []
        for color in w.COLORS:
            material = pyrender.MetallicRoughnessMaterial(
                baseColorFactor=[*color, 1.0], metallicFactor=0.0, roughnessFactor=w.ROUGHNESS
            )
            meshes.append(
                pyrender.Mesh([pyrender.Primitive(positions, normals, indices=triangles, material=material)])
            )
        self.nodes = [self.scene.add(meshes[i % 100]) for i in range(count)]

    def move(self, positions):
        matrix = np.eye(4)
        for node, matrix[:3, 3] in zip(self.nodes, positions, strict=True):
            self.scene.set_pose(node, matrix.copy())

    def draw(self, eye):
        self.scene.set_pose(self.camera, w.pose(eye))
        return self.renderer.render(self.scene, pyrender.RenderFlags.RGBA)[0]

    def save(self, picture, path):
        Image.fromarray(picture).save(path)
