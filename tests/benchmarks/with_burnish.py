import workloads as w

import burnish as bn


class Stage:
    def __init__(self, size):
        self.size = size
        self.scene = bn.Scene(environment=None)
        self.scene.add(bn.DirectionalLight(intensity=w.LUX, matrix=w.pose(w.TOWARD_LIGHT)))
        self.camera = bn.Camera.perspective(w.FOV)
        self.renderer = bn.Renderer()

    def add_model(self, path):
        self.scene.environment = bn.Environment.studio()
        self.scene.add(bn.load(path))

    def add_cubes(self, count):
        positions, normals, triangles = w.cube()
        mesh = bn.Mesh(positions, triangles, normals=normals)
        materials = [bn.PbrMaterial(base_color=color, roughness=w.ROUGHNESS) for color in w.COLORS]
        self.group = bn.NodeGroup(
            [self.scene.add(bn.Node(mesh=mesh, material=materials[i % 100])) for i in range(count)]
        )

    def move(self, positions):
        self.group.positions = positions

    def draw(self, eye):
        self.frame = self.renderer.render(
            self.scene, self.camera.set_position(eye).look_at((0, 0, 0)), self.size
        )
        return self.frame.color

    def save(self, picture, path):
        self.frame.save(path)
