"""Draws a MuJoCo model. Only `from_mujoco` imports mujoco, so this module loads without it."""

import importlib
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np

import burnish as bn
from burnish._mujoco_lights import IMAGE, add_ambient_light, convert_light
from burnish._mujoco_materials import Materials, color_of
from burnish._mujoco_meshes import PLANE, Meshes

ORTHOGRAPHIC, FISHEYE = 1, 2  # mjtProjection
JOINT_WRAP = 1  # mjtWrap: a fixed tendon, which has no shape.
# Another model's data will do if these are equal, as when each environment has its own masses.
COMPARED = ("geom_type", "geom_size", "geom_dataid", "geom_matid", "geom_rgba", "cam_fovy", "light_type")


def gather(arrays: list[Any], *shape: int) -> Any:
    """One array from each world, as (worlds, items, *shape)."""
    return np.concatenate(arrays).reshape(len(arrays), len(arrays[0]), *shape)


def rotations_along(directions: Any) -> Any:
    """Matrices whose -Z is each unit direction. Duff et al., "Building an Orthonormal Basis, Revisited"."""
    x, y, z = np.moveaxis(-directions, -1, 0)
    sign = np.copysign(1, z)
    a = -1 / (sign + z)
    b = x * y * a
    rows = [1 + sign * x * x * a, b, x, sign * b, sign + y * y * a, y, -sign * x, -y, z]
    return np.stack(rows, axis=-1).reshape(*x.shape, 3, 3)


def write_y_up(matrices: Any, positions: Any, rotations: Any) -> None:
    """MuJoCo's (x, y, z) becomes (x, z, -y)."""
    for target, source in (matrices[:, :, :3, 3], positions), (matrices[:, :, :3, :3], rotations):
        target[:, :, 0], target[:, :, 1], target[:, :, 2] = source[:, :, 0], source[:, :, 2], -source[:, :, 1]


def world_matrices(datas: Sequence[Any]) -> Any:
    """(worlds, nodes, 4, 4) for the geoms, then the cameras, then the lights."""
    parts = [
        (gather([d.geom_xpos for d in datas], 3), gather([d.geom_xmat for d in datas], 3, 3)),
        (gather([d.cam_xpos for d in datas], 3), gather([d.cam_xmat for d in datas], 3, 3)),
        (gather([d.light_xpos for d in datas], 3), rotations_along(gather([d.light_xdir for d in datas], 3))),
    ]
    matrices = np.zeros((len(datas), sum(positions.shape[1] for positions, _ in parts), 4, 4), np.float32)
    matrices[:, :, 3, 3] = 1
    start = 0
    for positions, rotations in parts:
        if (unposed := ~rotations[:, :1, :, 2].any(axis=-1)).any():
            raise ValueError(f"datas[{unposed.argmax()}] has no poses yet: call mujoco.mj_forward on it")
        write_y_up(matrices[:, start : start + positions.shape[1]], positions, rotations)
        start += positions.shape[1]
    return matrices


class MujocoWorlds(bn.Worlds):
    """Copies of a MuJoCo model. `nodes` has the geoms, then the cameras, then the lights, by number."""

    cameras: dict[str, bn.Camera]

    def __init__(self, model: Any, scene: bn.Scene, nodes: list[bn.Node], count: int) -> None:
        super().__init__(scene, nodes, count=count)
        self.cameras = {node.name: node for node in nodes if isinstance(node, bn.Camera)}
        self._model = model

    def sync(self, datas: Sequence[Any]) -> None:
        """Poses each world as its MjData is, after `mj_step` or `mj_forward`."""
        if not hasattr(datas, "__len__"):
            raise TypeError(f"sync takes a list of MjData, not a {type(datas).__name__}")
        if len(datas) != self.count:
            raise ValueError(f"sync needs one MjData for each of {self.count} worlds, and got {len(datas)}")
        for index, data in enumerate(datas):
            if getattr(data, "model", None) is not self._model:
                self._check_model(index, data)
        self.set_world_matrices(world_matrices(datas))

    def _check_model(self, index: int, data: Any) -> None:
        if not hasattr(data, "model"):
            raise TypeError(f"datas[{index}] is a {type(data).__name__}, not an MjData")
        for name in COMPARED:
            if not np.array_equal(getattr(data.model, name), getattr(self._model, name)):
                raise ValueError(f"datas[{index}] belongs to another model, whose {name} differs")


def is_shown(model: Any, kind: str, index: int, options: Any) -> bool:
    """For a geom, site or tendon: whether its group is on, and it is not wholly transparent."""
    groups = getattr(options, f"{kind}group")
    group = np.clip(getattr(model, f"{kind}_group")[index], 0, len(groups) - 1)
    return bool(groups[group] and color_of(model, kind, index)[3] > 0)


def convert_geoms(model: Any, options: Any) -> list[bn.Node]:
    meshes, materials = Meshes(model), Materials(model)
    nodes = [bn.Node(model.geom(geom).name, label=geom + 1) for geom in range(model.ngeom)]
    for geom, node in enumerate(nodes):
        if is_shown(model, "geom", geom, options):
            node.set_mesh(meshes.of_geom(geom)).set_state(materials.of_geom(geom))
            # A floor would spread the shadow map thin.
            node.casts_shadow = bool(model.geom_castshadow[geom] and model.geom_type[geom] != PLANE)
    return nodes


def calibrated_camera(model: Any, index: int) -> bn.Camera:
    sensor, size = model.cam_sensorsize[index], model.cam_resolution[index]
    if size.max() <= 1:
        size = np.rint(480 * sensor / sensor[1]).astype(int)
    (fx, fy), offset = model.cam_intrinsic[index].reshape(2, 2) * size / sensor
    cx, cy = (size - 1) / 2 - offset
    return bn.Camera.from_opencv([(fx, 0, cx), (0, fy, cy), (0, 0, 1)], size.tolist())


def convert_camera(model: Any, index: int) -> bn.Camera:
    if model.cam_projection[index] == ORTHOGRAPHIC:
        camera = bn.Camera.orthographic(model.cam_fovy[index])
    elif model.cam_sensorsize[index].all():
        camera = calibrated_camera(model, index)
    else:
        camera = bn.Camera.perspective(model.cam_fovy[index])
    near, far = model.vis.map.znear * model.stat.extent, model.vis.map.zfar * model.stat.extent
    return camera.set_near(near).set_far(far).set_name(camera_name(model, index))


def camera_name(model: Any, index: int) -> str:
    names: list[str] = [model.camera(other).name for other in range(model.ncam)]
    spare = f"camera{index}"
    while spare in names:
        spare += "_"
    return names[index] or spare


def left_out(model: Any, options: Any) -> list[str]:
    def shown(kind: str, count: int) -> list[int]:
        return [index for index in range(count) if is_shown(model, kind, index, options)]

    materials = model.geom_matid[shown("geom", model.ngeom)]
    wraps = model.wrap_type[model.tendon_adr[shown("tendon", model.ntendon)]]
    found = {
        "skins": model.nskin,
        "flexes": model.nflex,
        "tendons": (wraps != JOINT_WRAP).any(),
        "sites": shown("site", model.nsite),
        "mirror reflections": model.mat_reflectance[materials[materials >= 0]].any(),
        "image lights": (model.light_type == IMAGE).any(),
        "lens distortion": model.cam_distortion.any() or (model.cam_projection == FISHEYE).any(),
    }
    return [name for name, is_present in found.items() if is_present]


def from_mujoco(model: Any, count: int = 1) -> MujocoWorlds:
    """`count` worlds of an MjModel, for `Renderer.render_worlds`. It needs `burnish[mujoco]`.

    The result is a `Worlds` that also has a dict `cameras`, and `sync(datas)`, which takes the poses from a
    list of MjData. The `label` output is the geom's number plus one. MuJoCo's (x, y, z) is (x, z, -y) in the
    scene. One `LoadWarning` names what is left out.
    """
    try:
        mujoco = importlib.import_module("mujoco")  # It has no stubs.
    except ImportError as error:
        raise ImportError("from_mujoco needs MuJoCo: pip install 'burnish[mujoco]'") from error
    if not isinstance(model, mujoco.MjModel):
        raise TypeError(f"from_mujoco takes an MjModel, not a {type(model).__name__}")
    rest, options = mujoco.MjData(model), mujoco.MjvOption()
    for stage in mujoco.mj_kinematics, mujoco.mj_comPos, mujoco.mj_camlight:
        stage(model, rest)

    nodes = convert_geoms(model, options)
    nodes += [convert_camera(model, index) for index in range(model.ncam)]
    nodes += [convert_light(model, rest, index) for index in range(model.nlight)]
    scene = bn.Scene(environment=None, background=0)
    for node, matrix in zip(nodes, world_matrices([rest])[0], strict=True):
        scene.add(node).set_matrix(matrix)
    add_ambient_light(model, scene)
    if missing := left_out(model, options):
        warnings.warn(
            f"from_mujoco leaves out the model's {', '.join(missing)}", bn.LoadWarning, stacklevel=2
        )
    return MujocoWorlds(model, scene, nodes, count)
