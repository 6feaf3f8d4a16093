"""The floor: one instanced draw for each mesh, GGX, four samples and a read-back, and nothing else."""

import moderngl
import numpy as np
import workloads as w
from PIL import Image

VERTEX = """#version 330
uniform mat4 to_clip;
in vec3 position, normal, place;
in vec4 style;
out vec3 p, n;
flat out vec4 material;
void main() { p = position + place; n = normal; material = style; gl_Position = to_clip * vec4(p, 1); }"""

FRAGMENT = """#version 330
uniform vec3 eye, l;
in vec3 p, n;
flat in vec4 material;
out vec4 color;
void main() {
    vec3 normal = normalize(n), v = normalize(eye - p), h = normalize(v + l);
    float a2 = pow(material.a, 4), nl = max(dot(normal, l), 0), nv = abs(dot(normal, v)), nh = dot(normal, h);
    float d = nh * nh * (a2 - 1) + 1, f = 0.04 + 0.96 * pow(1 - dot(v, h), 5);
    float masking = nl * sqrt(mix(nv * nv, 1, a2)) + nv * sqrt(mix(nl * nl, 1, a2));
    color = vec4(pow((material.rgb * (1 - f) + 0.5 * f * a2 / (d * d * masking)) * nl, vec3(1 / 2.2)), 1);
}"""


class Stage:
    def __init__(self, size):
        self.size, self.meshes = size, []
        self.gl = gl = moderngl.create_context(standalone=True, backend="egl")
        gl.enable(gl.DEPTH_TEST | gl.CULL_FACE)
        self.samples, self.resolved = (
            gl.framebuffer(
                gl.renderbuffer((size, size), samples=n), gl.depth_renderbuffer((size, size), samples=n)
            )
            for n in (4, 0)
        )
        self.program = gl.program(vertex_shader=VERTEX, fragment_shader=FRAGMENT)
        self.program["l"] = w.pose(w.TOWARD_LIGHT)[:3, 2]
        focal = 1 / np.tan(np.radians(w.FOV / 2))
        self.projection = np.array([(focal, 0, 0, 0), (0, focal, 0, 0), (0, 0, -1, -0.2), (0, 0, -1, 0)])

    def add_model(self, path):
        raise NotImplementedError("it reads no files")

    def add_shapes(self, shape, places):
        styles = np.column_stack([w.COLORS, np.full(100, w.ROUGHNESS)])[np.arange(len(places)) % 100]
        vertices, self.places, self.styles = (
            self.gl.buffer(np.float32(data).tobytes()) for data in (np.hstack(shape[:2]), places, styles)
        )
        layout = [
            (vertices, "3f 3f", "position", "normal"),
            (self.places, "3f/i", "place"),
            (self.styles, "4f/i", "style"),
        ]
        self.meshes.append(
            (self.gl.vertex_array(self.program, layout, self.gl.buffer(np.int32(shape[2]))), len(places))
        )

    def move(self, positions):
        self.places.write(np.float32(positions))

    def restyle(self, colors, roughnesses):
        self.styles.write(np.float32(np.column_stack([colors, roughnesses])))

    def draw(self, eye):
        self.program["to_clip"] = (self.projection @ np.linalg.inv(w.pose(eye))).T.ravel()
        self.program["eye"] = eye
        self.samples.use()
        self.samples.clear()
        for mesh, count in self.meshes:
            mesh.render(instances=count)
        self.gl.copy_framebuffer(self.resolved, self.samples)
        return np.frombuffer(self.resolved.read(components=4), np.uint8).reshape(self.size, self.size, 4)[
            ::-1
        ]

    def draw_with_depth(self, eye):
        return self.draw(eye), self.resolved.read(attachment=-1, dtype="f4")

    def save(self, picture, path):
        Image.fromarray(picture).save(path)
