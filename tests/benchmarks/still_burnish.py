"""One path-traced picture, at the default settings: python still_burnish.py SETTINGS PICTURE"""

import numpy as np
from still_scenes import from_arguments

import burnish as bn


def make_scene(still):
    sky = bn.Environment.load(still.sky) if isinstance(still.sky, str) else bn.Environment.uniform(still.sky)
    scene = bn.Scene(environment=sky, background="environment")
    scene.add(bn.load(still.model))
    if still.toward_sun:
        sun = bn.DirectionalLight(intensity=still.lux, position=still.toward_sun, casts_shadow=True)
        scene.add(sun).look_at((0, 0, 0))
        scene.shadow_softness = still.sun_degrees
    return scene


def make_camera(still):
    """A crop is a smaller picture with another principal point."""
    left, top, right, bottom = still.crop_box() if still.only_crop else (0, 0, still.size, still.size)
    intrinsics = bn.Camera.perspective(still.fov).intrinsics(still.size) - np.outer((left, top, 0), (0, 0, 1))
    camera = bn.Camera.from_opencv(intrinsics, (right - left, bottom - top))
    return camera.set_position(still.eye).look_at(still.target)


def main(still, picture):
    options = {"passes": still.samples, "seed": still.seed} if still.samples else {}
    with bn.Renderer("cpu") as renderer:
        renderer.render(make_scene(still), make_camera(still), quality="best", **options).save(picture)


if __name__ == "__main__":
    main(*from_arguments())
