import ctypes

import mujoco
import numpy as np
import workloads as w

TILES = 8  # Along each side of the framebuffer. Reading 64 views back at once is quicker than one by one.
EGL_PLATFORM_DEVICE, EGL_OPENGL_API, GL_RENDERER = 0x313F, 0x30A2, 0x1F01

# MuJoCo's renderer has no preferred axis, so the model is Y up like the workloads.
XML = """
<mujoco>
  <statistic extent="{floor}" center="0 0 0"/>
  <visual>
    <global offwidth="{size}" offheight="{size}"/>
    <quality offsamples="0" shadowsize="{shadow_size}"/>
    <map shadowclip="0.5"/>
    <headlight active="0"/>
  </visual>
  <default><geom contype="0" conaffinity="0"/></default>
  <worldbody>
    <light type="directional" pos="{light}" dir="{away}" ambient="0.4 0.4 0.4" castshadow="{shadows}"/>
    <camera fovy="{fov}" pos="{eye}" xyaxes="{axes}"/>
    <geom type="plane" size="{half} {half} {floor}" zaxis="0 1 0" castshadow="false"/>
  </worldbody>
</mujoco>
"""


def open_context():
    """Returns the name of EGL's first device. mujoco.egl needs a newer PyOpenGL than pyrender allows."""
    egl, pointer, integer = ctypes.CDLL("libEGL.so.1", ctypes.RTLD_GLOBAL), ctypes.c_void_p, ctypes.c_int
    egl.eglGetProcAddress.restype = pointer

    def call(name, result, *arguments):
        function = ctypes.CFUNCTYPE(result, *map(type, arguments))(egl.eglGetProcAddress(name.encode()))
        if not (value := function(*arguments)):
            raise RuntimeError(f"{name} failed")
        return value

    device, none = pointer(), pointer()
    call("eglQueryDevicesEXT", integer, integer(1), ctypes.pointer(device), ctypes.pointer(integer()))
    display = pointer(call("eglGetPlatformDisplayEXT", pointer, integer(EGL_PLATFORM_DEVICE), device, none))
    call("eglInitialize", integer, display, none, none)
    call("eglBindAPI", integer, integer(EGL_OPENGL_API))
    context = pointer(call("eglCreateContext", pointer, display, none, none, none))
    call("eglMakeCurrent", integer, display, none, none, context)
    return call("glGetString", ctypes.c_char_p, integer(GL_RENDERER)).decode()


def text(numbers):
    return " ".join(map(str, np.ravel(numbers)))


def model_of(shapes, size, shadows):
    spec = mujoco.MjSpec.from_string(
        XML.format(
            size=TILES * size,
            shadows=str(shadows).lower(),
            shadow_size=w.SHADOW_MAP_SIZE * shadows,
            light=text(w.TOWARD_LIGHT),
            away=text(np.negative(w.TOWARD_LIGHT)),
            fov=w.FOV,
            eye=text(w.WORLDS_EYE),
            axes=text(w.pose(w.WORLDS_EYE)[:3, :2].T),
            floor=w.FLOOR_SIDE,
            half=w.FLOOR_SIDE / 2,
        )
    )
    for number, (positions, normals, triangles) in enumerate(shapes):
        name = f"body{number}"
        spec.add_mesh(
            name=name, uservert=positions.ravel(), usernormal=normals.ravel(), userface=triangles.ravel()
        )
        spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=name)
    return spec.compile()


class Stage:
    """With no multisampling, reflections or physics. Ambient light stands for the studio, which it lacks."""

    def __init__(self, size):
        self.size = size
        self.is_on_gpu = "llvmpipe" not in open_context()

    def add_worlds(self, shapes, colors, steps, shadows):
        self.model = model_of(shapes, self.size, shadows)
        self.data = mujoco.MjData(self.model)
        mujoco.mj_forward(self.model, self.data)
        self.colors = colors ** (1 / 2.2)
        self.steps = [(step[..., :3, 3], step[..., :3, :3].reshape(len(step), -1, 9)) for step in steps]
        self.scene, self.options = mujoco.MjvScene(self.model, self.model.ngeom), mujoco.MjvOption()
        self.scene.flags[:] = 0
        self.scene.flags[mujoco.mjtRndFlag.mjRND_CULL_FACE] = True
        self.scene.flags[mujoco.mjtRndFlag.mjRND_SHADOW] = shadows
        self.camera = mujoco.MjvCamera()
        self.camera.type, self.camera.fixedcamid = mujoco.mjtCamera.mjCAMERA_FIXED, 0
        self.context = mujoco.MjrContext(self.model, mujoco.mjtFontScale.mjFONTSCALE_50)
        self.context.readDepthMap = mujoco.mjtDepthMap.mjDEPTH_ZEROFAR  # As it is stored: no conversion.
        mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, self.context)
        size, side = self.size, TILES * self.size
        self.whole = mujoco.MjrRect(0, 0, side, side)
        self.tiles = [mujoco.MjrRect(x * size, y * size, size, size) for y, x in np.ndindex(TILES, TILES)]
        self.color = np.empty((len(colors) // TILES**2, side, side, 3), np.uint8)
        self.depth = np.empty(self.color.shape[:3], np.float32)

    def draw_worlds(self, step):
        model, data, everything = self.model, self.data, mujoco.mjtCatBit.mjCAT_ALL
        positions, rotations = self.steps[step]
        for part, (color, depth) in enumerate(zip(self.color, self.depth, strict=True)):
            for world, tile in enumerate(self.tiles, part * len(self.tiles)):
                data.geom_xpos[1:], data.geom_xmat[1:] = positions[world], rotations[world]
                model.geom_rgba[1:] = self.colors[world]
                mujoco.mjv_updateScene(model, data, self.options, None, self.camera, everything, self.scene)
                mujoco.mjr_render(tile, self.scene, self.context)
            mujoco.mjr_readPixels(color, depth, self.whole, self.context)

    def pictures_of_worlds(self):
        self.draw_worlds(0)
        rows = self.color.reshape(-1, self.size, TILES, self.size, 3)
        return rows.swapaxes(1, 2).reshape(-1, self.size, self.size, 3)[:, ::-1]
