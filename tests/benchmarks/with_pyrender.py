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
        self.nodes, self.materials = [], []
        self.renderer = pyrender.OffscreenRenderer(size, size)

    def add_model(self, path):
        for mesh in trimesh.load(path, process=False).dump():
            self.scene.add(pyrender.Mesh.from_trimesh(mesh))

    def add_shapes(self, shape, places):
        meshes = []
        for color in np.roll(w.COLORS, -len(self.nodes), axis=0)[: len(places)]:
            material = pyrender.MetallicRoughnessMaterial(
                baseColorFactor=[*color, 1.0], metallicFactor=0.0, roughnessFactor=w.ROUGHNESS
            )
            meshes.append(
                pyrender.Mesh([pyrender.Primitive(shape[0], shape[1], indices=shape[2], material=material)])
            )
            self.materials.append(material)
        for i, place in enumerate(places):
            self.nodes.append(pyrender.Node(mesh=meshes[i % 100], translation=place))
            self.scene.add_node(self.nodes[-1])

    def restyle(self, colors, roughnesses):
        for material, color, roughness in zip(self.materials, colors, roughnesses, strict=True):
            material.baseColorFactor, material.roughnessFactor = [*color, 1.0], roughness

    def move(self, positions):
        matrix = np.eye(4)
        for node, matrix[:3, 3] in zip(self.nodes, positions, strict=True):
            self.scene.set_pose(node, matrix.copy())

    def draw_with_depth(self, eye):
        self.scene.set_pose(self.camera, w.pose(eye))
        return self.renderer.render(self.scene, pyrender.RenderFlags.RGBA)

    def draw(self, eye):
        return self.draw_with_depth(eye)[0]

    def save(self, picture, path):
        Image.fromarray(picture).save(path)
