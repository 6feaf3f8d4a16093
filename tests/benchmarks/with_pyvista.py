import numpy as np
import pyvista as pv
import workloads as w
from PIL import Image


class Stage:
    """With no environment light, which spares it work."""

    def __init__(self, size):
        self.actors = []
        self.plotter = pv.Plotter(off_screen=True, window_size=(size, size), lighting="none")
        self.plotter.set_background("black")
        self.plotter.enable_anti_aliasing("msaa", multi_samples=4)
        self.plotter.add_light(pv.Light(position=w.TOWARD_LIGHT, intensity=w.LUX))
        self.is_shown = False

    def add_model(self, path):
        self.plotter.import_gltf(path, set_camera=False)

    def add_shapes(self, shape, places):
        mesh = pv.PolyData.from_regular_faces(shape[0], shape[2])
        mesh.point_data.active_normals = shape[1]
        mapper = pv.DataSetMapper(mesh)
        for place in places:
            color = w.COLORS[len(self.actors) % 100]
            actor = pv.Actor(
                mapper, pv.Property(interpolation="pbr", color=color, roughness=w.ROUGHNESS, metallic=0)
            )
            actor.position = place
            self.plotter.renderer.AddActor(actor)
            self.actors.append(actor)

    def move(self, positions):
        for actor, position in zip(self.actors, positions.tolist(), strict=True):
            actor.SetPosition(position)

    def restyle(self, colors, roughnesses):
        for actor, color, roughness in zip(self.actors, colors.tolist(), roughnesses.tolist(), strict=True):
            actor.GetProperty().SetColor(color)
            actor.GetProperty().SetRoughness(roughness)

    def draw(self, eye):
        camera = self.plotter.camera
        camera.position, camera.focal_point, camera.up = eye, (0, 0, 0), (0, 1, 0)
        camera.view_angle, camera.clipping_range = w.FOV, (0.1, 200)
        if self.is_shown:
            self.plotter.render()
        else:
            self.plotter.show(auto_close=False)
            self.is_shown = True
        return self.plotter.image

    def draw_with_depth(self, eye):
        return self.draw(eye), self.plotter.get_image_depth(reset_camera_clipping_range=False)

    def save(self, picture, path):
        Image.fromarray(np.asarray(picture)).save(path)
