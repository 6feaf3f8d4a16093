import numpy as np
import pygfx as gfx
import workloads as w
from PIL import Image
from rendercanvas.offscreen import RenderCanvas


class Stage:
    """With its default of 2x2 supersampling, and no environment light. It has no public way to read depth."""

    def __init__(self, size):
        self.nodes = []
        self.canvas = RenderCanvas(size=(size, size), pixel_ratio=1)
        self.renderer = gfx.WgpuRenderer(self.canvas, ppaa="none", pixel_filter="linear", enable_events=False)
        self.scene = gfx.Scene()
        light = gfx.DirectionalLight(intensity=w.LUX)
        light.local.position = w.TOWARD_LIGHT
        self.scene.add(light)
        self.camera = gfx.PerspectiveCamera(w.FOV, depth_range=(0.1, 200))
        self.materials = [
            gfx.MeshStandardMaterial(color=color, roughness=w.ROUGHNESS, side="front") for color in w.COLORS
        ]
        self.canvas.request_draw(lambda: self.renderer.render(self.scene, self.camera))

    def add_model(self, path):
        self.scene.add(gfx.load_gltf(path, quiet=True, remote_ok=False).scene)

    def add_shapes(self, shape, places):
        geometry = gfx.Geometry(
            positions=np.float32(shape[0]), normals=np.float32(shape[1]), indices=np.int32(shape[2])
        )
        for place in places:
            self.nodes.append(gfx.Mesh(geometry, self.materials[len(self.nodes) % 100]))
            self.nodes[-1].local.position = place
            self.scene.add(self.nodes[-1])

    def move(self, positions):
        for node, position in zip(self.nodes, positions, strict=True):
            node.local.position = position

    def restyle(self, colors, roughnesses):
        for material, color, roughness in zip(
            self.materials, colors.tolist(), roughnesses.tolist(), strict=True
        ):
            material.color, material.roughness = color, roughness

    def draw(self, eye):
        self.camera.local.position = eye
        self.camera.look_at((0, 0, 0))
        return np.asarray(self.canvas.draw())

    def draw_with_depth(self, eye):
        return self.draw(eye), None

    def save(self, picture, path):
        Image.fromarray(picture).save(path)
