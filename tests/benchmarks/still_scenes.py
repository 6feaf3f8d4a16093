"""The scenes of the `still` job. Each is a glTF file and these settings, which both renderers read."""

import json
import sys
from dataclasses import asdict, dataclass

import workloads as w


@dataclass(frozen=True)
class Still:
    model: str
    sky: str | tuple  # An equirectangular file, or one colour, in nits.
    eye: tuple
    target: tuple
    fov: float
    crop: tuple  # The left, top and side of the square where the error is measured, from 0 to 1.
    toward_sun: tuple | None = None
    lux: float = 0
    sun_degrees: float = 2
    size: int = 512
    samples: int | None = None  # None is Burnish's default.
    seed: int = 0
    only_crop: bool = False

    def crop_box(self):
        """Left, top, right and bottom, in pixels."""
        left, top, side = (round(share * self.size) for share in self.crop)
        return left, top, left + side, top + side

    def to_json(self):
        return json.dumps(asdict(self))


def from_arguments():
    """The settings and the picture's path, as a renderer's script is given them."""
    return Still(**json.loads(sys.argv[1])), sys.argv[2]


def helmet(model, environment):
    """The crop has the visor's reflections, and textured metal."""
    return Still(str(model), str(environment), w.eye(3, 0), (0, 0, 0), w.FOV, (9 / 16, 7 / 16, 3 / 16))


def window(folder):
    """The crop has the edge of the sunlight, and corners that only bounced light reaches."""
    path = folder / "still-window.glb"
    write_room(path)
    crop = 6 / 16, 11 / 16, 3 / 16
    return Still(str(path), (1.2, 1.5, 2.0), (0, 1, 1.9), (0, 0.85, 0), 68, crop, (1, 0.7, 0.1), 10)


WHITE, RED = 0.73, (0.7, 0.2, 0.08)
# The centre, size, turn and colour of each box. Inside, the room is 2 m wide and high and 3 m long.
ROOM = [
    ((0, -0.025, 0.5), (2.1, 0.05, 3.1), 0, WHITE),
    ((0, 2.025, 0.5), (2.1, 0.05, 3.1), 0, WHITE),
    ((0, 1, -1.025), (2.1, 2, 0.05), 0, WHITE),
    ((0, 1, 2.025), (2.1, 2, 0.05), 0, WHITE),
    ((-1.025, 1, 0.5), (0.05, 2, 3), 0, RED),
    # The wall round the window.
    ((1.025, 0.35, 0.5), (0.05, 0.7, 3), 0, WHITE),
    ((1.025, 1.85, 0.5), (0.05, 0.3, 3), 0, WHITE),
    ((1.025, 1.2, -0.8), (0.05, 1, 0.4), 0, WHITE),
    ((1.025, 1.2, 1.3), (0.05, 1, 1.4), 0, WHITE),
    # Two blocks.
    ((-0.35, 0.6, -0.35), (0.55, 1.2, 0.55), 18, WHITE),
    ((0.4, 0.3, 0.2), (0.6, 0.6, 0.6), -20, WHITE),
]


def write_room(path):
    import burnish as bn  # The peers' environment reads this file too, and has no Burnish.

    room = bn.Node("room")
    paints = {color: bn.PbrMaterial(base_color=color, specular_factor=0) for color in (WHITE, RED)}
    for centre, size, yaw, color in ROOM:
        room.add(bn.Node(mesh=bn.Mesh.box(size), material=paints[color], position=centre)).set_euler(yaw)
    bn.save(room, path)
