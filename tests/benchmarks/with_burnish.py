import numpy as np
import workloads as w

import burnish as bn


def in_cuda_memory(arrays):
    """As PyTorch's tensors. Without PyTorch, or its CUDA, they stay NumPy's."""
    try:
        import torch
    except ImportError:
        return arrays
    return [torch.from_numpy(array).cuda() for array in arrays] if torch.cuda.is_available() else arrays


class Stage:
    def __init__(self, size):
        self.size, self.nodes = size, []
        self.renderer = bn.Renderer()
        self.is_on_gpu = self.renderer.device != "cpu"
        self.to = "cuda" if self.is_on_gpu else "numpy"
        self.scene = bn.Scene(environment=None)
        self.light = self.scene.add(bn.DirectionalLight(intensity=w.LUX, matrix=w.pose(w.TOWARD_LIGHT)))
        self.camera = bn.Camera.perspective(w.FOV)
        self.materials = [bn.PbrMaterial(base_color=color, roughness=w.ROUGHNESS) for color in w.COLORS]

    def add_model(self, path):
        self.scene.environment = bn.Environment.studio()
        self.scene.add(bn.load(path))

    def add_shapes(self, shape, positions):
        mesh = bn.Mesh(shape[0], shape[2], normals=shape[1])
        for position in positions:
            material = self.materials[len(self.nodes) % 100]
            self.nodes.append(self.scene.add(bn.Node(mesh=mesh, material=material, position=position)))
        self.group = bn.NodeGroup(self.nodes)

    def add_distinct_shapes(self, shapes):
        for (positions, normals, triangles), position, color in shapes:
            mesh = bn.Mesh(positions, triangles, normals=normals)
            material = bn.PbrMaterial(base_color=color, roughness=w.ROUGHNESS)
            self.scene.add(bn.Node(mesh=mesh, material=material, position=position))

    def add_worlds(self, shapes, colors, steps, shadows):
        self.scene.environment = bn.Environment.studio()
        self.light.casts_shadow, self.scene.shadow_map_size = shadows, w.SHADOW_MAP_SIZE
        grey = bn.PbrMaterial(base_color=w.FLOOR_COLOR, roughness=w.ROUGHNESS)
        self.scene.add(bn.Node(mesh=bn.Mesh.plane(w.FLOOR_SIDE), material=grey, casts_shadow=False))
        white = bn.PbrMaterial(roughness=w.ROUGHNESS)
        for positions, normals, triangles in shapes:
            mesh = bn.Mesh(positions, triangles, normals=normals)
            self.nodes.append(self.scene.add(bn.Node(mesh=mesh, material=white)))
        self.worlds = bn.Worlds(self.scene, self.nodes, count=len(colors))
        self.worlds.set_color_scales(colors)
        self.steps = in_cuda_memory(steps) if self.is_on_gpu else steps
        self.camera.matrix = w.pose(w.WORLDS_EYE)

    def move(self, positions):
        self.group.positions = positions

    def restyle(self, colors, roughnesses):
        for material, color, roughness in zip(
            self.materials, colors.tolist(), roughnesses.tolist(), strict=True
        ):
            material.base_color, material.roughness = color, roughness

    def draw(self, eye, **options):
        self.camera.set_position(eye).look_at((0, 0, 0))
        self.frame = self.renderer.render(self.scene, self.camera, self.size, **options)
        return self.frame.color

    def draw_with_depth(self, eye, **options):
        return self.draw(eye, outputs=("color", "depth"), **options), self.frame.depth

    def draw_batch(self, frames, **options):
        r = w.WORKLOADS["views"].distance
        poses = bn.orbit_poses(
            (0, 0, 0),
            np.degrees(0.5 + 0.05 * np.array(frames)),
            np.degrees(np.arctan(0.3)),
            r * np.hypot(1, 0.3),
        )
        batch = self.renderer.render_batch(
            self.scene, self.camera, self.size, poses=poses, outputs=("color", "depth"), **options
        )
        return batch.color, batch.depth

    def draw_poses(self, poses, quality, to=None):
        options = {"outputs": ("color", "depth"), "quality": quality, "to": to or self.to}
        return self.renderer.render_batch(self.scene, self.camera, self.size, poses=poses, **options)

    def draw_worlds(self, step, to=None):
        self.worlds.set_world_matrices(self.steps[step])
        options = {"outputs": ("color", "depth"), "quality": "fast", "to": to or self.to}
        return self.renderer.render_worlds(self.worlds, self.camera, self.size, **options)

    def pictures_of_worlds(self):
        return self.draw_worlds(0, to="numpy").color[:, 0]

    def save(self, picture, path):
        self.frame.save(path)
