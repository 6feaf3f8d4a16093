"""`from_mujoco`, against MuJoCo's rays and its renderer."""

import copy
import subprocess
import sys

import mujoco
import mujoco_reference as reference
import numpy as np
import pytest
from gltf_file import encode
from helpers import ROOT, difference, middle, run_script, to_bytes, to_linear
from mujoco_reference import posed

import burnish as bn

SHAPE_ASSETS = """
<hfield name="hills" size="0.25 0.2 0.15 0.05" nrow="3" ncol="4" elevation="0 3 1 0  2 5 0 1  0 1 4 2"/>
<mesh name="wedge" vertex="-.2 -.1 0  .2 -.15 0  0 .2 0  .05 0 .3  -.1 0 .25"/>
<mesh name="tent" vertex="-.2 -.2 0  .2 -.2 0  0 .2 0  0 0 .3" face="0 2 1  0 1 3  1 2 3  2 0 3"
      texcoord="0 1  1 1  .7 0  .3 .2"/>
"""
SHAPES = """
<geom type="plane" size="0 0 1"/>
<geom type="plane" size="0.25 0.15 1" pos="0.6 0.6 0.25" euler="50 0 10"/>
<geom type="hfield" hfield="hills" pos="-0.6 0.6 0.1" euler="10 0 25"/>
<geom type="sphere" size="0.24" pos="0 0.6 0.25" euler="20 30 0"/>
<geom type="sphere" size="0.05" pos="0.3 -0.85 0.3"/>
<geom type="capsule" size="0.12 0.15" pos="-0.6 0 0.25" euler="40 50 0"/>
<geom type="ellipsoid" size="0.26 0.1 0.16" pos="0 0 0.2" euler="10 20 30"/>
<geom type="cylinder" size="0.15 0.18" pos="0.6 0 0.25" euler="20 -30 0"/>
<geom type="box" size="0.18 0.1 0.14" pos="-0.6 -0.6 0.2" euler="10 20 30"/>
<geom type="mesh" mesh="wedge" pos="0 -0.6 0.05"/>
<geom type="mesh" mesh="tent" pos="0.6 -0.6 0.05"/>
"""
FRONT = '<camera name="front" pos="0 -1.8 1.8" xyaxes="1 0 0 0 1 1.1"/>'
BACK = '<camera name="back" pos="1.4 1.2 1.8" xyaxes="-1.2 1.4 0 -1.4 -1.2 2"/>'
ABOVE = '<camera pos="0 0 2"/>'
FLOOR = '<geom type="plane" size="2 2 0.02" rgba="1 1 1 1"/>'
# With it, MuJoCo's picture is the base colour.
AMBIENT_ONLY = '<visual><headlight ambient="1 1 1" diffuse="0 0 0" specular="0 0 0"/></visual>'
NO_HEADLIGHT = '<visual><headlight active="0"/></visual>'
ORDINARY_COSINE = np.cos(np.radians(70))


def model_of(world, assets="", more="", files=None):
    text = f"<mujoco>{more}<asset>{assets}</asset><worldbody>{world}</worldbody></mujoco>"
    return mujoco.MjModel.from_xml_string(text, files)


def every_geom_type():
    plugin = '<extension><plugin plugin="mujoco.sdf.torus"><instance name="torus">'
    plugin += '<config key="radius1" value="0.15"/><config key="radius2" value="0.06"/>'
    plugin += "</instance></plugin></extension>"
    return model_of(
        SHAPES
        + FRONT
        + BACK
        + '<geom type="sdf" mesh="torus" pos="0.3 0.3 0.7"><plugin instance="torus"/></geom>',
        SHAPE_ASSETS + '<mesh name="torus"><plugin instance="torus"/></mesh>',
        plugin,
    )


def draw(renderer, model, size, *outputs):
    """What each camera sees of the model at rest."""
    sim = bn.from_mujoco(model)
    sim.sync([posed(model)])
    options = {"outputs": outputs, "quality": "fast", "tone_mapping": "none"}
    return renderer.render_worlds(sim, list(sim.cameras.values()), size, **options)[0]


def ramps(rows, columns):
    """Red rises to the right and green downward, so that no flip or turn leaves it as it was."""
    red, green = np.meshgrid(np.linspace(0, 255, columns), np.linspace(0, 255, rows))
    return np.dstack([red, green, np.full_like(red, 60)]).astype(np.uint8)


def cube_faces():
    faces = [ramps(32, 32) for _ in range(6)]
    for number, face in enumerate(faces):
        face[..., 2] = 50 * number
    return np.concatenate(faces, axis=1)


FILES = {"flat.png": encode(ramps(24, 32)), "one.png": encode(ramps(32, 32)), "six.png": encode(cube_faces())}
SIX = 'file="six.png" gridsize="1 6" gridlayout="RLUDFB"'


def test_depth_is_within_a_millimetre_of_mj_ray(renderer):
    model = every_geom_type()
    assert set(model.geom_type) == set(range(mujoco.mjtGeom.mjGEOM_SDF.value + 1))
    for camera, view in enumerate(draw(renderer, model, 96, "depth", "label")):
        depth, label, cosine = reference.cast(model, posed(model), 96, camera)
        compared = (view.label == label) & (cosine > ORDINARY_COSINE) & (label > 0)
        assert (view.label == label).mean() > 0.995
        assert camera or set(label[compared]) == set(range(1, model.ngeom + 1))
        assert np.abs(view.depth - depth)[compared].max() < 0.001


def test_depth_is_within_a_millimetre_of_mujocos_renderer(renderer):
    model = every_geom_type()
    model.vis.quality.numslices = model.vis.quality.numstacks = 256
    theirs, ours = reference.render(model, (96, 96)), draw(renderer, model, 96, "depth", "label")
    _, label, cosine = np.stack([reference.cast(model, posed(model), 96, camera) for camera in range(2)], 1)
    compared = (ours.label == label) & (theirs["label"] == label) & (cosine > ORDINARY_COSINE)
    assert (ours.label == theirs["label"]).mean() > 0.995
    assert set(ours.label[compared]) == set(range(1, model.ngeom + 1))
    assert np.abs(ours.depth - theirs["depth"])[compared].max() < 0.001


@pytest.mark.parametrize("radius", [0.005, 0.04, 0.3, 3])
@pytest.mark.parametrize(
    ("kind", "sizes"),
    [("sphere", [1]), ("capsule", [1, 0.5]), ("cylinder", [1, 1]), ("ellipsoid", [1, 0.3, 0.6])],
)
def test_a_curved_geom_of_any_size_is_within_a_millimetre(renderer, kind, sizes, radius):
    size = " ".join(str(radius * share) for share in sizes)
    model = model_of(f'<geom type="{kind}" size="{size}" euler="50 20 0"/><camera pos="0 0 {4 * radius}"/>')
    view = draw(renderer, model, 64, "depth")[0]
    depth, label, cosine = reference.cast(model, posed(model), 64)
    compared = (label == 1) & (view.depth > 0) & (cosine > ORDINARY_COSINE)
    assert compared.sum() > 200
    assert np.abs(view.depth - depth)[compared].max() < 0.001


def test_equal_geoms_share_a_mesh():
    geoms = '<geom size="0.04"/><geom size="0.04" pos="1 0 0" rgba="1 0 0 1"/><geom size="0.4"/>'
    first, second, large = bn.from_mujoco(model_of(geoms)).nodes
    assert first.mesh is second.mesh is not large.mesh


@pytest.mark.parametrize("radius", [0.04, 0.4])
def test_a_sphere_is_no_finer_than_it_must_be(radius):
    """Half as many triangles would stray twice as far, and so miss the millimetre at ordinary angles."""
    mesh = bn.from_mujoco(model_of(f'<geom size="{radius}"/>')).nodes[0].mesh
    straying = np.abs(np.linalg.norm(mesh.positions, axis=1) - radius).max()
    assert 2 * straying / ORDINARY_COSINE > 0.001


def test_z_up_becomes_y_up(renderer):
    model = model_of('<geom type="box" size="0.1 0.1 0.1" pos="1 2 3"/><camera pos="1 2 5"/>')
    view = draw(renderer, model, 9, "position", "normal")[0]
    assert middle(view.position) == pytest.approx((1, 3.1, -2), abs=1e-4)
    assert middle(view.normal) == pytest.approx((0, 1, 0), abs=1e-3)


def textured_shapes(texture, options):
    material = f'<texture name="t" {texture}/><material name="m" texture="t" {options}/>'
    world = SHAPES.replace("<geom", '<geom material="m"') + FRONT + BACK
    if "cube" in texture:  # MuJoCo gives a mesh with UVs none, and scales a uniform one by a size of 0.
        world = world.replace('size="0 0 1"', 'size="3 2 1"')
        world = "".join(line for line in world.splitlines() if "tent" not in line)
    return model_of(world, SHAPE_ASSETS + material, AMBIENT_ONLY, FILES)


@pytest.mark.parametrize(
    ("texture", "options"),
    [
        ('type="2d" file="flat.png"', 'texrepeat="1.5 2"'),
        ('type="2d" file="flat.png"', 'texrepeat="3 2" texuniform="true"'),
        ('type="cube" file="one.png"', ""),
        (f'type="cube" {SIX}', ""),
        (f'type="cube" {SIX}', 'texuniform="true"'),
    ],
)
def test_textures_lie_as_in_mujoco(renderer, texture, options):
    model = textured_shapes(texture, options)
    theirs, ours = reference.render(model, (256, 256)), draw(renderer, model, 256, "base_color", "label")
    errors = np.abs(to_bytes(ours.base_color) - theirs["color"]).max(axis=-1)
    for geom in range(model.ngeom):
        assert np.median(errors[(ours.label == geom + 1) & (theirs["label"] == geom + 1)]) < 4, geom


def test_the_skybox_lies_as_in_mujoco(renderer):
    axes = "1 0 0", "-1 0 0", "0 1 0", "0 -1 0", "0 0 1", "0 0 -1"
    cameras = "".join(f'<camera zaxis="{axis}" fovy="70"/>' for axis in axes)
    model = model_of(
        cameras + '<geom size="0.01" pos="1 1 1"/>', f'<texture type="skybox" {SIX}/>', files=FILES
    )
    theirs = reference.render(model, (32, 32))["color"]
    assert difference(draw(renderer, model, 32, "color").color[..., :3], theirs) < 3


def test_colours_and_groups_are_as_in_mujoco(renderer):
    attributes = ["", 'rgba="1 0.5 0 1"', 'material="m"', 'material="m" rgba="0 0.3 1 1"', 'group="2"']
    attributes += ['group="3"', 'rgba="1 1 1 0"', 'material="clear"']
    geoms = [
        f'<geom type="box" size=".08 .5 .1" pos="{0.2 * i - 0.7} 0 0" {a}/>' for i, a in enumerate(attributes)
    ]
    materials = '<material name="m" rgba="0.2 0.8 0.4 1"/><material name="clear" rgba="1 1 1 0"/>'
    model = model_of("".join(geoms) + ABOVE, materials, AMBIENT_ONLY)
    theirs, ours = reference.render(model, (64, 64)), draw(renderer, model, 64, "base_color", "label")
    assert set(ours.label.ravel()) == set(theirs["label"].ravel()) == set(range(6))
    assert np.abs(to_bytes(ours.base_color) - theirs["color"])[ours.label == theirs["label"]].max() < 1


def layered(layers, options=""):
    """A floor whose material has a picture of one colour, or of these texels, for each role."""
    files = {f"{role}.png": encode(np.array(texels, np.uint8, ndmin=3)) for role, texels in layers.items()}
    assets = "".join(
        f'<texture name="{role}" type="2d" file="{role}.png" nchannel="{4 if role == "rgba" else 3}"/>'
        for role in layers
    )
    parts = "".join(f'<layer role="{role}" texture="{role}"/>' for role in layers)
    material = f'<material name="m" {options}>{parts}</material>'
    return model_of('<geom type="plane" size="1 1 1" material="m"/>' + ABOVE, assets + material, files=files)


@pytest.mark.parametrize(
    "layers",
    [{"orm": (51, 102, 204)}, {"occlusion": [51] * 3, "roughness": [[[102] * 3] * 2], "metallic": [204] * 3}],
)
def test_pbr_layers_reach_their_outputs(renderer, layers):
    others = {"rgb": (200, 100, 50), "emissive": (0, 128, 255), "normal": (204, 128, 230)}
    outputs = "occlusion", "roughness", "metallic", "base_color", "emission", "normal"
    view = draw(renderer, layered(layers | others, 'metallic="0.5"'), 9, *outputs)[0]
    expected = 0.2, 0.4, 0.8 * 0.5, to_linear(np.divide(others["rgb"], 255)), (0, 0.216, 1), (0.6, 0.8, 0)
    for name, value in zip(outputs, expected, strict=True):
        assert middle(getattr(view, name)) == pytest.approx(value, abs=0.01), name


def test_emission_is_a_share_of_the_colour(renderer):
    view = draw(renderer, layered({"rgb": (255, 255, 0)}, 'emission="0.5" rgba="0 1 1 1"'), 9, "emission")[0]
    assert middle(view.emission) == pytest.approx((0, 0.5, 0), abs=0.01)


@pytest.mark.parametrize(
    ("layers", "options", "mode"),
    [
        ({"rgba": (9, 9, 9, 255)}, "", "OPAQUE"),
        ({"rgba": [(9, 9, 9, 255), (9, 9, 9, 0)]}, "", "MASK"),
        ({"opacity": [(255, 255, 255), (0, 0, 0)]}, "", "MASK"),
        ({"opacity": (99, 99, 99)}, "", "BLEND"),
        ({}, 'rgba="1 1 1 0.5"', "BLEND"),
    ],
)
def test_only_what_is_translucent_blends(layers, options, mode):
    assert bn.from_mujoco(layered(layers, options)).nodes[0].material.alpha_mode.name == mode


def test_cameras_project_as_in_mujoco(renderer):
    pose = 'pos="0 -1.8 1.8" xyaxes="1 0 0 0 1 1.1"'
    cameras = f"""
        <camera {pose} name="camera1" fovy="30"/>
        <camera {pose} projection="orthographic" fovy="1.5"/>
        <camera {pose} name="lens" resolution="128 96" sensorsize=".004 .003" focalpixel="120 140"
                principalpixel="11 -7"/>
        <camera {pose} name="sensor" sensorsize=".004 .003" focal=".004 .004" principal=".0003 .0002"/>"""
    model = model_of(SHAPES + cameras, SHAPE_ASSETS)
    assert list(bn.from_mujoco(model).cameras) == ["camera1", "camera1_", "lens", "sensor"]
    theirs, ours = reference.render(model, (128, 96)), draw(renderer, model, (128, 96), "label")
    assert (ours.label == theirs["label"]).mean(axis=(1, 2)).min() > 0.99


@pytest.mark.parametrize(
    ("light", "expected"),
    [
        ('type="directional" dir="0 3 -4"', 0.7 * 0.8),
        ('type="spot" pos="0 0 1.5"', 0.7),
        ('type="spot" pos="0 0 1.5" dir="1 0 -1" cutoff="40"', 0),
        ('type="point" pos="0 0 2" dir="0 0 1" attenuation="0 0 0.5"', 0.7 / 2),
        ('type="directional" active="false" ambient="1 1 1"/><light diffuse="0 0 0"', 0),
    ],
)
def test_a_light_gives_what_opengl_would(renderer, light, expected):
    floor = FLOOR.replace("<geom", '<geom material="m"')
    model = model_of(f"{floor}{ABOVE}<light {light}/>", '<material name="m" specular="0"/>', NO_HEADLIGHT)
    assert middle(draw(renderer, model, 9, "radiance")[0].radiance)[:3] == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(("light", "geom"), [("true", "true"), ("false", "true"), ("true", "false")])
def test_castshadow(renderer, light, geom):
    sun = f'<light type="directional" dir="1 0 -1" castshadow="{light}"/>'
    ball = f'<geom size="0.2" pos="-0.6 0 0.6" castshadow="{geom}"/>'
    view = draw(renderer, model_of(FLOOR + ABOVE + sun + ball, more=NO_HEADLIGHT), 9, "radiance")[0]
    assert (middle(view.radiance)[0] < 0.01) == (light == geom)


@pytest.mark.parametrize("light", ["", '<light pos="0 0 3"/>', '<light type="directional" dir="1 1 -2"/>'])
@pytest.mark.parametrize(
    "sky", ["", '<texture type="skybox" builtin="gradient" rgb1=".3 .5 .7" rgb2="0 0 0" width="32"/>']
)
def test_a_picture_is_about_as_bright_as_mujocos(renderer, light, sky):
    """MuJoCo adds light in display values, so dim pictures cannot agree closely. Half to twice will do."""
    model = model_of(SHAPES + FRONT + light, SHAPE_ASSETS + sky)
    theirs = reference.render(model, (48, 48))["color"]
    assert 0.5 < draw(renderer, model, 48, "color").color[..., :3].mean() / theirs.mean() < 2


def moving_model():
    return model_of(
        f"""{FLOOR}
        <camera name="watching" mode="targetbody" target="b" pos="1 -1 1.5"/>
        <light mode="targetbody" target="b" pos="0 0 4" cutoff="3" castshadow="false"/>
        <body name="b" pos="0 0 0.3">
          <freejoint/>
          <geom type="box" size="0.1 0.15 0.2" rgba="1 1 1 1"/>
          <camera name="following" mode="trackcom" pos="0 0 1.5"/>
          <camera name="mounted" pos="0 0.3 1"/>
        </body>""",
        more=NO_HEADLIGHT,
    )


def test_each_world_follows_its_data(renderer):
    model = moving_model()
    datas = [mujoco.MjData(model) for _ in range(3)]
    for number, data in enumerate(datas):
        data.qpos = 0.5 * number, -0.3 * number, 0.4, 1, 0.1 * number, 0, 0.2 * number
        mujoco.mj_forward(model, data)
    sim = bn.from_mujoco(model, count=3)
    sim.sync(datas)
    assert isinstance(sim, bn.Worlds)
    outputs = "depth", "label", "radiance"
    batch = renderer.render_worlds(sim, list(sim.cameras.values()), 33, outputs=outputs, quality="fast")
    for world, camera in np.ndindex(3, 3):
        depth, label, _ = reference.cast(model, datas[world], 33, camera)
        agrees = batch.label[world, camera] == label
        assert agrees.mean() > 0.99
        assert np.abs(batch.depth[world, camera] - depth)[agrees].max() < 0.001
        assert middle(batch.radiance[world, 1])[0] > 0.3  # The narrow spot light is on the box.


def test_sync_refuses_what_does_not_fit():
    model = moving_model()
    sim, data = bn.from_mujoco(model, count=2), posed(model)
    with pytest.raises(ValueError, match="each of 2 worlds, and got 1"):
        sim.sync([data])
    with pytest.raises(ValueError, match=r"datas\[1\] belongs to another model"):
        sim.sync([data, posed(model_of(FLOOR))])
    with pytest.raises(ValueError, match=r"datas\[1\] has no poses yet"):
        sim.sync([data, mujoco.MjData(model)])
    with pytest.raises(TypeError, match="list of MjData"):
        sim.sync(data)
    with pytest.raises(TypeError, match="not an MjData"):
        sim.sync([data, None])
    heavier = copy.copy(model)
    heavier.body_mass[1] *= 2
    sim.sync([data, posed(heavier)])


def test_from_mujoco_takes_a_model():
    with pytest.raises(TypeError, match="takes an MjModel, not a str"):
        bn.from_mujoco("arm.xml")


def test_one_warning_names_all_that_is_left_out():
    world = """
        <geom size="1" material="m"/> <site name="a"/> <camera distortion="0.1"/> <light type="image"/>
        <body name="b"><joint/><geom size="1"/><site name="b" pos="1 0 0"/></body>
        <flexcomp name="rope" dim="1" count="3 1 1" spacing=".1 .1 .1"><edge equality="true"/></flexcomp>"""
    more = """
        <tendon><spatial><site site="a"/><site site="b"/></spatial></tendon>
        <deformable><skin vertex="0 0 0 1 0 0 0 1 0" face="0 1 2">
          <bone body="b" bindpos="0 0 0" bindquat="1 0 0 0" vertid="0 1 2" vertweight="1 1 1"/>
        </skin></deformable>"""
    names = "skins, flexes, tendons, sites, mirror reflections, image lights, lens distortion"
    with pytest.warns(bn.LoadWarning, match=names) as caught:
        bn.from_mujoco(model_of(world, '<material name="m" reflectance="0.3"/>', more))
    assert len(caught) == 1


def test_what_mujoco_does_not_show_gives_no_warning(recwarn):
    world = '<body><joint name="j"/><geom size="1"/><site group="4"/></body>'
    bn.from_mujoco(model_of(world, more='<tendon><fixed><joint joint="j" coef="1"/></fixed></tendon>'))
    assert not recwarn


def test_without_mujoco_the_error_names_the_extra():
    result = run_script("""
        sys.modules["mujoco"] = None
        from burnish import *
        from_mujoco(None)
    """)
    assert "ImportError: from_mujoco needs MuJoCo: pip install 'burnish[mujoco]'" in result.stderr


def test_the_sample_sees_the_cube_from_both_cameras(tmp_path):
    options = "--worlds", "3", "--steps", "2", "--size", "48"
    subprocess.run([sys.executable, ROOT / "samples/python/mujoco_worlds.py", tmp_path, *options], check=True)
    with np.load(tmp_path / "worlds.npz") as arrays:
        color, depth, is_cube = arrays["color"], arrays["depth"], arrays["label"] == 8
    assert color.shape == (3, 2, 48, 48, 4)
    assert is_cube.any(axis=(0, 2, 3)).all()
    assert color[is_cube].mean(axis=0)[:3].argmax() == 0
    assert depth[:, 1, 0, 0] == pytest.approx(1.1, abs=0.001)  # The floor, from the overhead camera.
    assert (tmp_path / "wrist.png").is_file()
