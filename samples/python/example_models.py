"""Writes the models that the tutorial and the recipes load, as .glb files in the working folder."""

import kettle
import room
import wine
from modelling import box, pillow, put

import burnish as bn

OAK = bn.PbrMaterial("oak", base_color=(0.36, 0.21, 0.11), roughness=0.4)


def make_models() -> dict[str, bn.Node]:
    """Each is in metres and faces +Z. Most stand on the origin, and the board's top lies there."""
    names = "kettle board sofa armchair table plant lamp painting rug bottle glass"
    models = {name: bn.Node(name) for name in names.split()}
    kettle.CHROME.name, kettle.COPPER.name, kettle.BLACK.name = "body", "trim", "handle"
    room.GREEN.name = room.RUST.name = "fabric"

    kettle.add_body(models["kettle"])
    kettle.add_spout(models["kettle"])
    kettle.add_handle(models["kettle"])
    sofa = room.add_seat(models["sofa"], room.GREEN, places=2, width=0.92)
    put(sofa, pillow(0.46, 0.44, 0.17), room.CREAM, (-0.66, 0.655, 0.01), (22, -20, 0))
    put(sofa, pillow(0.46, 0.44, 0.17), room.OCHRE, (0.66, 0.655, 0.01), (-18, -20, 0))
    chair = room.add_seat(models["armchair"], room.RUST, places=1, width=0.58)
    put(chair, pillow(0.44, 0.3, 0.14), room.CREAM, (0, 0.6, -0.01), (0, -22, 0))
    room.add_table(models["table"])
    room.add_plant(models["plant"])
    room.add_lamp(models["lamp"])
    room.add_picture(models["painting"])
    room.add_rug(models["rug"])
    put(models["board"], box((1.6, 0.04, 1.0), 0.008), OAK, (0, -0.02, 0), image=room.GRAIN)
    wine.add_bottle(models["bottle"])
    wine.add_glass(models["glass"])
    return models


def main() -> None:
    for name, model in make_models().items():
        bn.save(model, f"{name}.glb")


if __name__ == "__main__":
    main()
