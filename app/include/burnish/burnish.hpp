#pragma once
/// All of Burnish.

#include <burnish/app/files.hpp>
#include <burnish/app/picture.hpp>
#include <burnish/app/report.hpp>
#include <burnish/core/attribs.hpp>
#include <burnish/core/camera.hpp>
#include <burnish/core/color.hpp>
#include <burnish/core/errors.hpp>
#include <burnish/core/image_io.hpp>
#include <burnish/core/light.hpp>
#include <burnish/core/node_group.hpp>
#include <burnish/core/poses.hpp>
#include <burnish/core/scene.hpp>
#include <burnish/core/shadow_catcher.hpp>
#include <burnish/core/skin.hpp>
#include <burnish/core/surface_attribs.hpp>
#include <burnish/core/texture_tools.hpp>
#include <burnish/gltf/load.hpp>
#include <burnish/gltf/save.hpp>
#include <burnish/render/renderer.hpp>
#include <burnish/shading/effect_attrib.hpp>
#include <burnish/shading/expr.hpp>
#include <burnish/shading/material_file.hpp>
#include <burnish/shading/pbr_material_attrib.hpp>
#include <burnish/shading/pbr_shader_generator.hpp>
#include <burnish/shading/presets.hpp>
