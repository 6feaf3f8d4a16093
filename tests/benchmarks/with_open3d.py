import os

import numpy as np
import workloads as w
from PIL import Image

os.environ["EGL_PLATFORM"] = "surfaceless"

import open3d as o3d

rendering = o3d.visualization.rendering


class Stage:
    """Filament, with its own environment for the model."""

    def __init__(self, size):
        self.count = 0
        self.renderer = rendering.OffscreenRenderer(size, size)
        self.scene = self.renderer.scene
        self.scene.set_background((0, 0, 0, 1))
        self.scene.view.set_shadowing(False)
        self.scene.view.set_ambient_occlusion(False)
        self.scene.scene.enable_indirect_light(False)
        self.scene.scene.set_sun_light(np.negative(w.TOWARD_LIGHT), (1, 1, 1), 100_000)

    def add_model(self, path):
        self.scene.scene.enable_indirect_light(True)
        self.scene.add_model("model", o3d.io.read_triangle_model(str(path)))

    @staticmethod
    def material(color, roughness):
        record = rendering.MaterialRecord()
        record.shader, record.base_color, record.base_roughness = "defaultLit", (*color, 1), roughness
        return record

    def place(self, number, position):
        matrix = np.eye(4)
        matrix[:3, 3] = position
        self.scene.set_geometry_transform(str(number), matrix)

    def add_shapes(self, shape, places):
        mesh = o3d.geometry.TriangleMesh(
            o3d.utility.Vector3dVector(shape[0]), o3d.utility.Vector3iVector(shape[2])
        )
        mesh.vertex_normals = o3d.utility.Vector3dVector(shape[1])
        for number, position in enumerate(places, self.count):
            self.scene.add_geometry(
                str(number), mesh, self.material(w.COLORS[number % 100], w.ROUGHNESS), False
            )
            self.place(number, position)
        self.count += len(places)

    def move(self, positions):
        for number, position in enumerate(positions):
            self.place(number, position)

    def restyle(self, colors, roughnesses):
        for number, style in enumerate(zip(colors, roughnesses, strict=True)):
            self.scene.modify_geometry_material(str(number), self.material(*style))

    def draw(self, eye):
        self.renderer.setup_camera(w.FOV, (0, 0, 0), eye, (0, 1, 0), 0.1, 200)
        return np.asarray(self.renderer.render_to_image())

    def draw_with_depth(self, eye):
        return self.draw(eye), np.asarray(self.renderer.render_to_depth_image())

    def save(self, picture, path):
        Image.fromarray(picture).save(path)
