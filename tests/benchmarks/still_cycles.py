"""One picture by Blender's Cycles: python still_cycles.py SETTINGS PICTURE

It has adaptive sampling, the light tree and Open Image Denoise, and as many bounces as Burnish. With its
default of four diffuse ones, it converges to a room that is 14 levels too dark.
"""

import math

import bpy
from mathutils import Vector
from still_scenes import from_arguments


def z_up(vector):
    """What Blender's glTF importer does to a position."""
    x, y, z = vector
    return Vector((x, -z, y))


def place(data, position, target):
    thing = bpy.data.objects.new(data.name, data)
    thing.location = z_up(position)
    thing.rotation_euler = (z_up(target) - z_up(position)).to_track_quat("-Z", "Y").to_euler()
    bpy.context.scene.collection.objects.link(thing)
    return thing


def make_world(sky):
    world = bpy.data.worlds.new("sky")
    tree = world.node_tree
    color = tree.nodes["Background"].inputs["Color"]
    if isinstance(sky, str):
        texture = tree.nodes.new("ShaderNodeTexEnvironment")
        texture.image = bpy.data.images.load(sky)
        tree.links.new(texture.outputs["Color"], color)
    else:
        color.default_value = (*sky, 1)
    return world


def fill(scene, still):
    bpy.ops.import_scene.gltf(filepath=still.model)
    scene.world = make_world(still.sky)
    camera = bpy.data.cameras.new("camera")
    camera.angle = math.radians(still.fov)
    scene.camera = place(camera, still.eye, still.target)
    if still.toward_sun:
        sun = bpy.data.lights.new("sun", "SUN")
        sun.energy, sun.angle = still.lux, math.radians(still.sun_degrees)
        place(sun, still.toward_sun, (0, 0, 0))


def set_sampling(scene, still):
    scene.render.engine = "CYCLES"
    cycles = scene.cycles
    cycles.device, cycles.samples, cycles.seed = "CPU", still.samples, still.seed
    cycles.use_adaptive_sampling = not still.only_crop  # A reference takes every sample.
    cycles.use_light_tree = True
    cycles.max_bounces = cycles.diffuse_bounces = cycles.glossy_bounces = 32
    cycles.use_denoising, cycles.denoiser = True, "OPENIMAGEDENOISE"
    cycles.denoising_input_passes = "RGB_ALBEDO_NORMAL"
    # The accurate prefilter would run the network twice more, on the albedo and the normals.
    cycles.denoising_prefilter = "FAST"


def set_picture(scene, still):
    render = scene.render
    render.resolution_x = render.resolution_y = still.size
    render.dither_intensity = 0
    scene.view_settings.view_transform = "Khronos PBR Neutral"
    if still.only_crop:
        left, top, right, bottom = (side / still.size for side in still.crop_box())
        render.use_border = render.use_crop_to_border = True
        render.border_min_x, render.border_max_x = left, right
        render.border_min_y, render.border_max_y = 1 - bottom, 1 - top


def main(still, picture):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    fill(scene, still)
    set_sampling(scene, still)
    set_picture(scene, still)
    scene.render.filepath = picture
    bpy.ops.render.render(write_still=True)


if __name__ == "__main__":
    main(*from_arguments())
