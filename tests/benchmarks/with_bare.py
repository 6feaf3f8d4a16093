"""The floor: one instanced draw for each mesh, GGX, four samples and a read-back, and nothing else."""

import moderngl
import numpy as np
import trimesh
import workloads as w
from PIL import Image

VERTEX = """
uniform mat4 to_clip;
in vec3 position, normal;
out vec3 p, n;
#ifdef MAPS
in vec2 uv;
out vec2 t;
#else
in vec3 place;
in vec4 style;
flat out vec4 material;
#endif
void main() {
#ifdef MAPS
    p = position; t = uv;
#else
    p = position + place; material = style;
#endif
    n = normal; gl_Position = to_clip * vec4(p, 1);
}"""

FRAGMENT = """
uniform vec3 eye, l;
in vec3 p, n;
out vec4 color;
#ifdef MAPS
in vec2 t;
uniform sampler2D maps[5];
#else
flat in vec4 material;
#endif
void main() {
    vec3 normal = normalize(n), v = normalize(eye - p), h = normalize(v + l), glow = vec3(0);
#ifdef MAPS
    vec4 material = vec4(texture(maps[0], t).rgb * texture(maps[3], t).r, texture(maps[2], t).g);
    normal = normalize(normal + vec3(texture(maps[4], t).xy - 0.5, 0));
    glow = texture(maps[1], t).rgb;
#endif
    float a2 = pow(material.a, 4), nl = max(dot(normal, l), 0), nv = abs(dot(normal, v)), nh = dot(normal, h);
    float d = nh * nh * (a2 - 1) + 1, f = 0.04 + 0.96 * pow(1 - dot(v, h), 5);
    float masking = nl * sqrt(mix(nv * nv, 1, a2)) + nv * sqrt(mix(nl * nl, 1, a2));
    vec3 nits = (material.rgb * (1 - f) + 0.5 * f * a2 / (d * d * masking)) * nl + glow;
    color = vec4(pow(nits, vec3(1 / 2.2)), 1);
}"""

MAPS = ("baseColor", "emissive", "metallicRoughness", "occlusion", "normal")  # The first two are sRGB.
SRGB8_ALPHA8 = 0x8C43


class Stage:
    def __init__(self, size):
        self.size, self.meshes = size, []
        self.gl = moderngl.create_context(standalone=True, backend="egl")
        self.gl.enable(self.gl.DEPTH_TEST | self.gl.CULL_FACE)
        self.samples, self.resolved = self.make_samples(), self.make_target(size)
        self.compile("")
        focal = 1 / np.tan(np.radians(w.FOV / 2))
        self.projection = np.array([(focal, 0, 0, 0), (0, focal, 0, 0), (0, 0, -1, -0.2), (0, 0, -1, 0)])

    def make_target(self, side, samples=0):
        return self.gl.framebuffer(
            self.gl.renderbuffer((side, side), samples=samples),
            self.gl.depth_renderbuffer((side, side), samples=samples),
        )

    def make_samples(self):
        return self.make_target(self.size, samples=4)

    def read_color(self):
        self.gl.copy_framebuffer(self.resolved, self.samples)
        return np.frombuffer(self.resolved.read(components=4), np.uint8).reshape(self.size, self.size, 4)

    def read_depth(self):
        return self.resolved.read(attachment=-1, components=1, dtype="f4")

    def compile(self, defines):
        self.program = self.gl.program(*(f"#version 330\n{defines}{text}" for text in (VERTEX, FRAGMENT)))
        self.program["l"] = w.pose(w.TOWARD_LIGHT)[:3, 2]

    def add_mesh(self, layout, triangles, count):
        self.meshes.append(
            (self.gl.vertex_array(self.program, layout, self.gl.buffer(np.int32(triangles))), count)
        )

    def add_model(self, path):
        """One mesh, whose five maps are read at one level each. It has no tangents and no environment."""
        mesh = trimesh.load(path).to_geometry()
        self.compile("#define MAPS")
        self.program["maps"] = list(range(len(MAPS)))
        for unit, name in enumerate(MAPS):
            image = getattr(mesh.visual.material, f"{name}Texture").convert("RGBA")
            texture = self.gl.texture(
                image.size, 4, image.tobytes(), internal_format=SRGB8_ALPHA8 if unit < 2 else None
            )
            texture.build_mipmaps()
            texture.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR
            texture.use(unit)
        vertices = np.float32(np.hstack([mesh.vertices, mesh.vertex_normals, mesh.visual.uv * (1, -1)]))
        self.add_mesh([(self.gl.buffer(vertices), "3f 3f 2f", "position", "normal", "uv")], mesh.faces, 1)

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
        self.add_mesh(layout, shape[2], len(places))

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
        return self.read_color()[::-1]

    def draw_with_depth(self, eye):
        return self.draw(eye), self.read_depth()

    def save(self, picture, path):
        Image.fromarray(picture).save(path)
