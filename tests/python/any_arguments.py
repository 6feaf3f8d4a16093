"""Calls everything public with seeded, senseless arguments. Each call is printed, so a crash names it."""

import os
import random
import re
import resource
import sys
import warnings

import numpy as np
from gltf_file import rich_file
from helpers import busy_scene, color, front_camera

import burnish as bn

# These open windows or start processes.
LEFT_OUT = {"view", "Window", "render_files", "close", "__exit__"}

PLAIN = [
    *(None, ..., True, 0, 1, -1, 3, 2**31 - 1, 2**64, 0.5, 1e-40, 1e38, -1e38, np.nan, np.inf),
    *("", "color", "modulate", "a.png", "a.glb", "\0", "\ud800", b"", b"glTF", {}, {"": None}, {"a": 1.0}),
    *(
        (),
        [None],
        [[]],
        (0, 0),
        (0, 0, 0),
        (0, 1, 0),
        (np.nan, 0, 0),
        (1e38, 1e38, 1e38),
        (0, 0, 0, 0),
        [0, 1, 7],
    ),
    *(np.zeros((0, 3)), np.zeros((3, 3)), np.eye(3), np.eye(4), np.diag([0.0, 0, 0, 1]), np.zeros((2, 4, 4))),
]


def samples(renderer):
    scene, model = busy_scene().set_shadow_map_size(64), rich_file().load()
    ball, effect = scene.find("ball"), bn.effects.wobble()
    things = [
        scene,
        model,
        ball,
        ball.mesh,
        ball.material,
        ball.state,
        *ball.state.attribs,
        effect,
        effect.params,
    ]
    things += [
        front_camera(),
        bn.Camera.perspective(),
        bn.SpotLight(),
        bn.Texture([[0.5]]),
        scene.environment,
    ]
    things += [
        bn.Mesh(np.zeros((0, 3))),
        bn.NodeGroup([ball]),
        bn.Clearcoat(),
        bn.expr.constant(1),
        bn.Material(),
    ]
    things += [
        bn.TextureAttrib(),
        bn.TexMatrixAttrib(None, np.eye(3)),
        bn.PbrShaderGenerator(),
        bn.TextureStage("normal"),
    ]
    return [*things, renderer, renderer.render(scene, front_camera(), 2, outputs=("color", "id"))]


def callables():
    for module in bn, bn.effects, bn.expr, bn.presets:
        for name in sorted(set(dir(module)) - LEFT_OUT):
            thing = getattr(module, name)
            if name.startswith("_") or not callable(thing):
                continue
            yield name, thing, None
            for member, value in sorted(vars(thing).items()) if isinstance(thing, type) else ():
                function = value.fget if isinstance(value, property) else getattr(thing, member)
                is_special = member.startswith("_") and member not in (
                    "__getitem__",
                    "__setitem__",
                    "__repr__",
                    "__copy__",
                    "__reduce__",
                )
                if callable(function) and member not in LEFT_OUT and not is_special:
                    yield f"{name}.{member}", function, None if isinstance(value, staticmethod) else thing


def arguments_for(function, owner, things, rng):
    """It follows the signature often enough to get past the type checks."""

    def value_for(hint):
        words = re.findall(r"\b[A-Z]\w*", hint)
        fitting = [thing for thing in things if any(cls.__name__ in words for cls in type(thing).__mro__)]
        return rng.choice(fitting if fitting and rng.random() < 0.8 else PLAIN)

    doc = (function.__init__ if isinstance(function, type) else function).__doc__ or ""
    given = {}
    for name, hint in re.findall(r"(\w+): (.*?)(?=, [\w*]+[:,]|\) ->)", doc.partition("\n")[0]):
        if name != "self" and not re.fullmatch(r"arg\d", name) and (" = " not in hint or rng.random() < 0.2):
            given[name] = value_for(hint)
    if "quality" in doc:
        given.setdefault("size", 3)
    if owner is None:
        return [], given
    fitting = [thing for thing in things if isinstance(thing, owner)]
    own = rng.choice(fitting) if fitting and rng.random() < 0.85 else None
    return [own, *(value_for("") for _ in re.findall(r"arg[1-9]", doc))], given


def main(seed, rounds):
    warnings.simplefilter("ignore")
    rng, renderer = random.Random(seed), bn.Renderer()
    with open("/proc/self/statm") as file:
        limit = int(file.read().split()[0]) * os.sysconf("SC_PAGE_SIZE") + (4 << 30)
    resource.setrlimit(resource.RLIMIT_AS, (limit, -1))
    accepted = 0
    for name, function, owner in callables():
        things = samples(renderer)
        for _ in range(rounds):
            positional, keywords = arguments_for(function, owner, things, rng)
            print(name, ascii(positional), ascii(keywords).replace("\n", ""), flush=True)
            try:
                function(*positional, **keywords)
                accepted += 1
            except (
                TypeError,
                ValueError,
                LookupError,
                OSError,
                MemoryError,
                AttributeError,
                OverflowError,
                RuntimeError,
            ):
                continue
        try:
            color(renderer, things[0], 2)
        except (ValueError, bn.ShaderError):
            continue
    print("accepted", accepted)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
