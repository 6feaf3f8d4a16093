import numpy as np
import panda3d.core as p3d
import simplepbr
import workloads as w
from direct.showbase.ShowBase import ShowBase
from PIL import Image

import gltf


def z_up(point):
    return point[0], -point[2], point[1]


def geom_of(positions, normals, triangles):
    data = p3d.GeomVertexData("shape", p3d.GeomVertexFormat.get_v3n3(), p3d.Geom.UH_static)
    data.modify_array_handle(0).set_data(
        np.column_stack([*z_up(positions.T), *z_up(normals.T)]).astype(np.float32).tobytes()
    )
    faces = p3d.GeomTriangles(p3d.Geom.UH_static)
    for triangle in triangles.tolist():
        faces.add_vertices(*triangle)
    geometry = p3d.Geom(data)
    geometry.add_primitive(faces)
    return geometry


class Stage:
    """With simplepbr, and with no environment light, which spares it work."""

    def __init__(self, size):
        p3d.load_prc_file_data(
            "", f"window-type offscreen\nwin-size {size} {size}\naudio-library-name null\nsync-video false"
        )
        self.size, self.nodes, self.depth = size, [], None
        self.materials = [p3d.Material() for _ in w.COLORS]
        self.restyle(w.COLORS, np.full(100, w.ROUGHNESS))
        self.base = ShowBase()
        self.base.set_background_color(0, 0, 0, 0)
        self.pipeline = simplepbr.init(msaa_samples=4, enable_shadows=False, max_lights=1)
        self.base.camLens.set_fov(w.FOV, w.FOV)
        self.base.camLens.set_near_far(0.1, 200)
        light = self.base.render.attach_new_node(p3d.DirectionalLight("sun"))
        light.node().set_color((w.LUX, w.LUX, w.LUX, 1))
        light.set_pos(z_up(w.TOWARD_LIGHT))
        light.look_at(0, 0, 0)
        self.base.render.set_light(light)
        self.texture = p3d.Texture()
        self.base.win.add_render_texture(self.texture, p3d.GraphicsOutput.RTM_copy_ram)

    def add_model(self, path):
        self.pipeline.use_normal_maps = self.pipeline.use_occlusion_maps = True
        self.base.render.attach_new_node(gltf.load_model(str(path)))

    def add_shapes(self, shape, places):
        geometry = geom_of(*shape)
        for place in places:
            node = self.base.render.attach_new_node(p3d.GeomNode("shape"))
            node.node().add_geom(geometry)
            node.set_material(self.materials[len(self.nodes) % 100])
            node.set_pos(z_up(place))
            self.nodes.append(node)

    def add_distinct_shapes(self, shapes):
        """RigidBodyCombiner is the manual's way to draw many movable nodes in few calls.

        It merges only nodes of one state, so they share a white material, and have vertex colours.
        """
        combiner = p3d.RigidBodyCombiner("shapes")
        root = self.base.render.attach_new_node(combiner)
        white = p3d.Material()
        white.base_color, white.metallic, white.roughness = (1, 1, 1, 1), 0, w.ROUGHNESS
        root.set_material(white)
        root.set_attrib(p3d.ColorAttrib.make_vertex())
        for shape, place, color in shapes:
            node = root.attach_new_node(p3d.ModelNode("body"))
            node.node().set_preserve_transform(p3d.ModelNode.PT_local)
            geometry = geom_of(*shape)
            data = geometry.get_vertex_data().set_color((*color, 1), 4, p3d.Geom.NT_uint8, p3d.Geom.C_color)
            geometry.set_vertex_data(data)
            node.attach_new_node(p3d.GeomNode("shape")).node().add_geom(geometry)
            node.set_pos(z_up(place))
            self.nodes.append(node)
        combiner.collect()

    def restyle(self, colors, roughnesses):
        for material, color, roughness in zip(
            self.materials, colors.tolist(), roughnesses.tolist(), strict=True
        ):
            material.base_color, material.metallic, material.roughness = (*color, 1), 0, roughness

    def move(self, positions):
        for node, (x, y, z) in zip(self.nodes, positions.tolist(), strict=True):
            node.set_pos(x, -z, y)

    def draw(self, eye):
        self.base.camera.set_pos(z_up(eye))
        self.base.camera.look_at(0, 0, 0)
        self.base.task_mgr.step()
        return np.frombuffer(self.texture.get_ram_image(), np.uint8).reshape(self.size, self.size, -1)[::-1]

    def draw_with_depth(self, eye):
        if not self.depth:
            self.depth = p3d.Texture()
            buffer = self.pipeline._filtermgr.buffers[0]
            buffer.add_render_texture(
                self.depth, p3d.GraphicsOutput.RTM_copy_ram, p3d.GraphicsOutput.RTP_depth
            )
        return self.draw(eye), np.frombuffer(self.depth.get_ram_image(), np.float32).reshape(
            self.size, self.size
        )

    def save(self, picture, path):
        Image.fromarray(picture[..., 2::-1]).save(path)
