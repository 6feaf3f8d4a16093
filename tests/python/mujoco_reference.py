"""What MuJoCo itself sees. Its renderer runs as a program, since it has an OpenGL context of its own."""

import os
import pickle
import subprocess
import sys

import mujoco
import numpy as np


def posed(model):
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    return data


def cast(model, data, size, camera=0):
    """The depth, the geom's number plus one, and the cosine of incidence at each pixel, by `mj_ray`."""
    across = ((np.arange(size) + 0.5) / size * 2 - 1) * np.tan(np.radians(model.cam_fovy[camera] / 2))
    rays = np.dstack([*np.meshgrid(across, -across), -np.ones((size, size))])
    rays = rays @ data.cam_xmat[camera].reshape(3, 3).T
    depth, label, cosine = np.zeros((3, size, size))
    geom, normal = np.zeros(1, np.int32), np.zeros(3)
    for pixel in np.ndindex(size, size):
        along = mujoco.mj_ray(model, data, data.cam_xpos[camera], rays[pixel], None, True, -1, geom, normal)
        depth[pixel], label[pixel] = max(along, 0), geom[0] + 1
        cosine[pixel] = abs(normal @ rays[pixel]) / np.linalg.norm(rays[pixel])
    return depth, label, cosine


def render(model, size):
    """A dict of `color`, `depth` and `label`, each with a picture for every camera."""
    result = subprocess.run(
        [sys.executable, __file__],
        input=pickle.dumps((model, size)),
        env=os.environ | {"MUJOCO_GL": "egl"},
        stdout=subprocess.PIPE,
        check=True,
    )
    return pickle.loads(result.stdout)


def render_here(model, size):
    model.vis.quality.offsamples, model.vis.quality.shadowsize = 0, 1024
    data, pictures = posed(model), {"color": [], "depth": [], "label": []}
    with mujoco.Renderer(model, size[1], size[0]) as renderer:
        for camera in range(model.ncam):
            renderer.update_scene(data, camera)
            renderer.scene.flags[mujoco.mjtRndFlag.mjRND_HAZE] = False
            pictures["color"].append(renderer.render())
            renderer.enable_depth_rendering()
            pictures["depth"].append(renderer.render())
            renderer.enable_segmentation_rendering()
            pictures["label"].append(renderer.render()[..., 0] + 1)
            renderer.disable_segmentation_rendering()
    return {name: np.array(arrays) for name, arrays in pictures.items()}


if __name__ == "__main__":
    sys.stdout.buffer.write(pickle.dumps(render_here(*pickle.load(sys.stdin.buffer))))
