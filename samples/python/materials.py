"""Draws rows of balls, from smooth to rough, in four materials."""

import argparse

import burnish as bn

ROWS = {
    "gold": bn.PbrMaterial(base_color=(1.0, 0.77, 0.34), metallic=1),
    "silver": bn.PbrMaterial(base_color=(0.95, 0.93, 0.88), metallic=1),
    "red paint": bn.PbrMaterial(base_color="#c0202a"),
    "blue paint": bn.PbrMaterial(base_color="#1d5fa8"),
}
COLUMNS = 8


def make_scene() -> bn.Scene:
    scene = bn.Scene(background="#22252b")
    ball = bn.Mesh.sphere(0.44, segments=64)
    for row, (name, base) in enumerate(ROWS.items()):
        for column in range(COLUMNS):
            # These differ in numbers alone, so all the balls are one shader and one draw call.
            material = bn.PbrMaterial(base, roughness=column / (COLUMNS - 1))
            scene.add(bn.Node(f"{name} {column}", mesh=ball, material=material, position=(column, -row, 0)))
    return scene


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", nargs="?", default="materials.png")
    picture = parser.parse_args().picture

    scene = make_scene()
    size = (960, 480)
    camera = bn.Camera.perspective(fov_y=15).frame(scene, size=size)
    with bn.Renderer() as renderer:
        renderer.render(scene, camera, size).save(picture)
        print(f"{renderer.device}: {renderer.stats}")


if __name__ == "__main__":
    main()
