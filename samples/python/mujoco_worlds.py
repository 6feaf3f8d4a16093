"""Steps many MuJoCo environments of a small arm, and takes RGB-D from a wrist and an overhead camera."""

import argparse
from pathlib import Path

import mujoco
import numpy as np

import burnish as bn

ARM = """
<mujoco>
  <option integrator="implicitfast"/>
  <default>
    <joint damping="2" range="-120 120"/>
    <position kp="80"/>
    <default class="link"><geom type="capsule" size="0.025" rgba="0.95 0.55 0.15 1"/></default>
  </default>
  <asset>
    <texture name="tiles" type="2d" builtin="checker" width="64" height="64"
             rgb1="0.55 0.6 0.65" rgb2="0.4 0.45 0.5"/>
    <material name="tiles" texture="tiles" texrepeat="8 8" texuniform="true" specular="0.1"/>
  </asset>
  <worldbody>
    <light type="directional" dir="-0.3 0.4 -1"/>
    <camera name="overhead" pos="0.2 0 1.1"/>
    <geom name="floor" type="plane" size="0 0 1" material="tiles"/>
    <body name="base" pos="0 0 0.051">
      <joint name="turn" axis="0 0 1"/>
      <geom type="cylinder" size="0.06 0.05" rgba="0.25 0.25 0.28 1"/>
      <body name="upper arm" pos="0 0 0.05">
        <joint name="shoulder" axis="0 1 0"/>
        <geom class="link" fromto="0 0 0 0.08 0 0.3"/>
        <body name="forearm" pos="0.08 0 0.3">
          <joint name="elbow" axis="0 1 0"/>
          <geom class="link" fromto="0 0 0 0.22 0 0"/>
          <body name="hand" pos="0.22 0 0">
            <joint name="wrist" axis="0 1 0"/>
            <geom type="box" size="0.02 0.05 0.012" pos="0 0 -0.035" rgba="0.25 0.25 0.28 1"/>
            <geom type="box" size="0.01 0.005 0.035" pos="0 0.04 -0.08" rgba="0.85 0.85 0.85 1"/>
            <geom type="box" size="0.01 0.005 0.035" pos="0 -0.04 -0.08" rgba="0.85 0.85 0.85 1"/>
            <camera name="wrist" pos="0.045 0 -0.02" xyaxes="0 -1 0 1 0 0" fovy="75"/>
          </body>
        </body>
      </body>
    </body>
    <body name="cube" pos="0.35 0 0.03">
      <freejoint name="cube"/>
      <geom name="cube" type="box" size="0.03 0.03 0.03" rgba="0.85 0.1 0.1 1"/>
    </body>
  </worldbody>
  <actuator>
    <position joint="turn"/> <position joint="shoulder"/> <position joint="elbow"/> <position joint="wrist"/>
  </actuator>
</mujoco>
"""
PHYSICS_STEPS = 20  # For each picture, which gives 25 pictures a second.


def new_environment(model: mujoco.MjModel, rng: np.random.Generator) -> mujoco.MjData:
    """The cube lies somewhere in front of the arm, which heads for a pose of its own."""
    data = mujoco.MjData(model)
    data.joint("cube").qpos[:2] += rng.uniform(-0.1, 0.1, 2)
    data.ctrl = rng.uniform((-0.6, -0.2, -0.2, -0.2), (0.6, 0.2, 0.2, 0.2))
    return data


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", type=Path, help="for the last step's arrays, and its first world's pictures"
    )
    parser.add_argument("--worlds", type=int, default=64)
    parser.add_argument("--steps", type=int, default=10)
    parser.add_argument("--size", type=int, default=128)
    options = parser.parse_args()
    if options.steps < 1:
        parser.error("--steps must be 1 or more")

    model, rng = mujoco.MjModel.from_xml_string(ARM), np.random.default_rng(0)
    datas = [new_environment(model, rng) for _ in range(options.worlds)]
    sim = bn.from_mujoco(model, count=len(datas))
    names = ["wrist", "overhead"]
    cameras = [sim.cameras[name] for name in names]
    with bn.Renderer() as renderer:
        for _ in range(options.steps):
            for data in datas:
                mujoco.mj_step(model, data, nstep=PHYSICS_STEPS)
            sim.sync(datas)
            # A policy would read batch.color and batch.depth here. Both begin with (worlds, cameras).
            batch = renderer.render_worlds(
                sim, cameras, options.size, outputs=("color", "depth", "label"), quality="fast"
            )

    options.folder.mkdir(parents=True, exist_ok=True)
    batch.save(options.folder / "worlds.npz")
    for name, view in zip(names, batch[0], strict=True):
        view.save(options.folder / f"{name}.png")


if __name__ == "__main__":
    main()
