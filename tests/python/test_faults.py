"""Each fault gives a typed error with its cause and remedy, harms no file, and lets the next call work."""

import os
import subprocess
from pathlib import Path

import pytest
from gltf_file import GltfFile
from helpers import busy_scene, color, front_camera, quad, run, run_script, scene_of

import burnish as bn


@pytest.fixture(scope="module")
def with_faulty_egl(tmp_path_factory, renderer):
    folder = tmp_path_factory.mktemp("egl")
    real = next(
        line.split()[-1] for line in Path("/proc/self/maps").read_text().splitlines() if "/libEGL.so" in line
    )
    subprocess.run(
        [
            "gcc",
            "-shared",
            "-fPIC",
            f'-DREAL_EGL="{real}"',
            Path(__file__).with_name("faulty_egl.c"),
            "-o",
            folder / "libEGL.so.1",
        ],
        check=True,
    )
    setup = """
        from ctypes import CDLL, c_int
        egl = CDLL("libEGL.so.1")
        def switch(name, value): c_int.in_dll(egl, name).value = value
    """
    environment = {**os.environ, "LD_LIBRARY_PATH": f"{folder}:{os.environ.get('LD_LIBRARY_PATH', '')}"}

    def run_with_faults(text):
        result = run_script(setup + text, env=environment)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    return run_with_faults


def test_no_egl_and_no_driver(tmp_path):
    (tmp_path / "libEGL.so.1").touch()
    for variables in (
        {"LD_LIBRARY_PATH": f"{tmp_path}:{os.environ.get('LD_LIBRARY_PATH', '')}"},
        {"__EGL_VENDOR_LIBRARY_FILENAMES": str(tmp_path / "none")},
    ):
        last_line = run_script("bn.Renderer()", env=os.environ | variables).stderr.splitlines()[-1]
        assert last_line.startswith("burnish.DeviceError: EGL")
        assert "install libegl1" in last_line


def test_no_such_gpu():
    with pytest.raises(bn.DeviceError, match=r"no device 'gpu:99' among.*driver"):
        bn.Renderer("gpu:99")


def test_several_gpus_are_numbered_as_cuda_numbers_them(renderer, with_faulty_egl):
    if renderer.device != "cpu":
        pytest.skip("a real GPU would share a number with one of the stand-ins")
    said = with_faulty_egl("""
        import os
        os.environ.pop("CUDA_VISIBLE_DEVICES", None)
        switch("fake_gpus", 3)
        for number in range(3):
            try: bn.Renderer(f"gpu:{number}")
            except bn.DeviceError: print(c_int.in_dll(egl, "last_gpu_tried").value)
    """)
    assert said.split() == ["0", "1", "2"]


@pytest.mark.parametrize("start", ["bn.Renderer()", "bn.render(bn.Node(mesh=quad()), size=4)"])
def test_auto_warns_once_of_a_gpu_that_does_not_open(with_faulty_egl, start):
    said = with_faulty_egl(f"""
        import warnings
        switch("fake_gpus", 1)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            for _ in range(2): {start}
        for warning in caught: print(warning.category.__name__, warning.message)
    """)
    assert len(said.splitlines()) == 1
    assert said.startswith("DeviceWarning rendering on ")
    assert "gpu:0: its driver has no display for it" in said


def test_an_old_driver(with_faulty_egl):
    said = with_faulty_egl("""
        switch("has_old_driver", 1)
        try: bn.Renderer()
        except bn.DeviceError as error: print(error)
        switch("has_old_driver", 0)
        assert color(bn.Renderer(), busy_scene()).any()
    """)
    assert "no OpenGL 4.5" in said
    assert "update" in said
    assert "GALLIUM_DRIVER=llvmpipe" in said
    assert "install" not in said


@pytest.mark.parametrize(
    ("code", "cause"), [(0x505, "out of memory: use a smaller"), (0x507, "was reset: try again")]
)
def test_the_device_fails_at_any_point_and_the_next_frame_is_right(with_faulty_egl, code, cause):
    said = with_faulty_egl(f"""
        scene = busy_scene().set_shadow_map_size(64)
        steady = bn.Renderer()
        expected = color(steady, scene, quality="good")
        switch("error_code", {code})
        for checks in range(1000):
            renderer = bn.Renderer()
            switch("checks_until_error", checks)
            try: color(renderer, scene, quality="good")
            except bn.DeviceError as error: print(error)
            else: break
            assert (color(renderer, scene, quality="good") == expected).all(), checks
    """).splitlines()
    assert len(said) > 10
    assert all(cause in line for line in said)


def test_running_out_of_memory_after_an_edit_leaves_the_next_frame_right(with_faulty_egl):
    said = with_faulty_egl("""
        renderer, steady, scene = bn.Renderer(), bn.Renderer(), busy_scene().set_shadow_map_size(64)
        color(renderer, scene)
        switch("error_code", 0x505)
        for checks in range(1000):
            added = [
                scene.add(bn.Node(mesh=bn.Mesh.sphere(0.2, 300 + i + 4 * checks), position=(i / 4, 0, 2)))
                .set_texture("modulate", bn.Texture(np.ones((i + 2, checks + 2)) / 2))
                for i in range(3)
            ]
            switch("checks_until_error", checks)
            try: color(renderer, scene)
            except bn.DeviceError as error: print(error)
            else: break
            assert (color(renderer, scene) == color(steady, scene)).all(), checks
            for node in added: node.detach()
    """).splitlines()
    assert len(said) > 5


def test_a_reset_during_the_last_wait_is_reported(with_faulty_egl):
    said = with_faulty_egl("""
        import os
        os.environ["BURNISH_PROFILE"] = "gpu"
        renderer, scene = bn.Renderer(), scene_of(bn.Node(mesh=quad(), material=unlit()))
        switch("error_code", 0x507)
        switch("fails_in_wait", 1)
        try: color(renderer, scene, 512)
        except bn.DeviceError as error: print(error)
        switch("fails_in_wait", 0)
        assert (color(renderer, scene, 512) == 255).all()
    """)
    assert "was reset" in said


def test_metering_keeps_the_targets_of_a_large_picture(with_faulty_egl):
    said = with_faulty_egl("""
        renderer, scene = bn.Renderer(), scene_of(bn.Node(mesh=quad(0.01)))
        for _ in range(2):
            switch("textures_created", 0)
            radiance(renderer, scene, 1400, quality="good", exposure="auto")
            print(c_int.in_dll(egl, "textures_created").value > 0, renderer.stats.gpu_bytes > 256 << 20)
    """)
    assert said == "True True\nFalse True\n"


def test_a_device_with_the_smallest_table_that_opengl_allows(with_faulty_egl):
    """A node takes five rows."""
    said = with_faulty_egl("""
        switch("max_table_rows", 65536)
        renderer, mesh, white = bn.Renderer(), quad(), unlit()
        scene = scene_of(*(bn.Node(mesh=mesh, material=white) for _ in range(13200)))
        for _ in range(2):
            try: color(renderer, scene, 2)
            except bn.DeviceError as error: print(error)
        for node in scene.children[:200]: node.detach()
        assert (color(renderer, scene, 2) == 255).all()
    """)
    assert said.count("this device's limit is 1048576") == 2


def test_an_absurd_size(renderer):
    with pytest.raises(ValueError, match="from 1 to 65536"):
        color(renderer, busy_scene(), 10**6)
    with pytest.raises(ValueError, match=r"GB.*smaller size"):
        renderer.render_batch(
            bn.Scene(), front_camera(), 60_000, poses=[front_camera().matrix] * 100, outputs="radiance"
        )
    assert color(renderer, busy_scene()).any()


WRITERS = {
    "a.png": "frame.save(path)",
    "a.npz": "frame.save(path)",
    "a.exr": "frame.save(path)",
    "a.glb": "bn.save(scene.find('wall'), path)",
    "a.json": "bn.save_material(path, scene.find('wall').state)",
}
OBSTACLES = {
    "File too large": "resource.setrlimit(resource.RLIMIT_FSIZE, (limit, -1))",  # As on a full disk.
    "Permission denied": "os.chmod('.', 0o555 if limit > 0 else 0o777)",
}


@pytest.mark.parametrize("cause", OBSTACLES)
def test_a_file_that_cannot_be_written_leaves_the_old_one(tmp_path, cause):
    result = run_script(f"""
        import os, resource
        scene = busy_scene()
        frame = bn.render(scene, size=32)
        os.chdir("{tmp_path}")
        if os.geteuid() == 0:  # No folder is closed to root.
            os.chown(".", 65534, -1)
            os.seteuid(65534)
        for path, write in {WRITERS}.items():
            Path(path).write_text("old")
            limit = 40
            {OBSTACLES[cause]}
            try: exec(write)
            except OSError as error: print(error.filename, error.strerror, Path(path).read_text())
            limit = -1
            {OBSTACLES[cause]}
            exec(write)
    """)
    assert (result.stdout.splitlines(), result.stderr) == ([f"{name} {cause} old" for name in WRITERS], "")
    assert (
        {path.name for path in tmp_path.iterdir() if path.stat().st_size > 40}
        == set(os.listdir(tmp_path))
        == set(WRITERS)
    )


@pytest.mark.parametrize(
    "call",
    [
        "color(renderer, scene, 512, quality='best', passes=1024)",
        "renderer.render_batch(scene, front_camera(), 16, poses=[scene.matrix] * 2000, quality='best')",
        "bn.render(scene, size=16, turntable=2000, quality='best')",
    ],
)
def test_ctrl_c_stops_work_that_would_take_hours(call):
    result = run_script(f"""
        import os, signal, threading
        renderer, scene = bn.Renderer(), busy_scene()
        expected = color(renderer, scene)
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.alarm(1)
        try: {call}
        except KeyboardInterrupt: print((color(renderer, scene) == expected).all())
    """)
    assert (result.stdout, result.stderr) == ("True\n", "")


HOSTILE = 'a\x1b[2J\x9b2J\n#error */ "; {0} %s ../../x'


def test_a_name_stays_text_on_a_terminal(tmp_path):
    file = GltfFile()
    file.material["name"] = file["asset"]["generator"] = HOSTILE
    file["extensionsUsed"] = [HOSTILE]
    file.animate("scale", [0], [(1, 1, 1)], name=HOSTILE)
    (tmp_path / "a.glb").write_bytes(file.glb())
    for arguments in ["info"], ["render"], ["render", "--animation", "absent"]:
        result = run(*arguments, "a.glb", cwd=tmp_path)
        assert "2J" in result.stdout + result.stderr
        assert not {"\x1b", "\x9b"} & set(result.stdout + result.stderr)
        assert "\n#error" not in result.stdout + result.stderr
    assert sorted(os.listdir(tmp_path)) == ["a.glb", "a.png"]


def test_a_name_stays_out_of_shaders(renderer):
    node = bn.Node(HOSTILE, mesh=quad(uvs={HOSTILE: [(0, 0)] * 4}), material=bn.PbrMaterial(HOSTILE))
    node.set_texture(bn.TextureStage("emission", HOSTILE), bn.Texture([[1.0]]))
    node.add_effect(bn.Effect(HOSTILE, surface="s.emission = vec3(9.0);"))
    assert color(renderer, scene_of(node)).min() > 240
    with pytest.raises(ValueError, match="name"):
        bn.Effect("e", params={HOSTILE: 1.0})
