#include "trace/embree.hpp"

#include <burnish/core/detail/symbols.hpp>

#include <dlfcn.h>
#include <fmt/format.h>

namespace burnish {
namespace {

Embree open_embree() {
    void* const library =
        dlopen(fmt::format("libembree{0}.so.{0}", RTC_VERSION_MAJOR).c_str(), RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        throw DeviceError(fmt::format("tracing rays on the CPU needs Embree {}: install libembree-dev ({})",
                                      RTC_VERSION_MAJOR, dlerror()));
    }
    const detail::SymbolLoader<DeviceError> load{library, "this Embree lacks {}"};
    Embree embree{};
    load(embree.new_device, "rtcNewDevice");
    load(embree.release_device, "rtcReleaseDevice");
    load(embree.get_error, "rtcGetDeviceError");
    load(embree.new_scene, "rtcNewScene");
    load(embree.release_scene, "rtcReleaseScene");
    load(embree.set_scene_flags, "rtcSetSceneFlags");
    load(embree.commit_scene, "rtcCommitScene");
    load(embree.new_geometry, "rtcNewGeometry");
    load(embree.release_geometry, "rtcReleaseGeometry");
    load(embree.new_buffer, "rtcSetNewGeometryBuffer");
    load(embree.set_intersect_filter, "rtcSetGeometryIntersectFilterFunction");
    load(embree.set_occluded_filter, "rtcSetGeometryOccludedFilterFunction");
    load(embree.set_instanced_scene, "rtcSetGeometryInstancedScene");
    load(embree.set_transform, "rtcSetGeometryTransform");
    load(embree.commit_geometry, "rtcCommitGeometry");
    load(embree.attach_geometry, "rtcAttachGeometryByID");
    load(embree.intersect1, "rtcIntersect1");
    load(embree.occluded1, "rtcOccluded1");
    return embree;
}

} // namespace

const Embree& Embree::get() {
    static const Embree embree = open_embree();
    return embree;
}

std::shared_ptr<void> Embree::make_device() const {
    RTCDevice device = new_device("threads=1");
    check(device);
    return {device, release_device};
}

void Embree::check(RTCDevice device) const {
    const RTCError error = get_error(device);
    if (error == RTC_ERROR_OUT_OF_MEMORY) {
        throw DeviceError("there is no memory for the scene's BVH: use fewer triangles, or another quality");
    }
    if (error != RTC_ERROR_NONE) {
        throw DeviceError(fmt::format("Embree reported error {}", static_cast<int>(error)));
    }
}

#if RTC_VERSION_MAJOR >= 4

EmbreeContext Embree::make_context() {
    EmbreeContext context;
    rtcInitRayQueryContext(&context);
    return context;
}

void Embree::intersect(RTCScene scene, EmbreeContext& context, RTCRayHit& ray) const {
    RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    arguments.context = &context;
    intersect1(scene, &ray, &arguments);
}

void Embree::occlude(RTCScene scene, EmbreeContext& context, RTCRay& ray) const {
    RTCOccludedArguments arguments;
    rtcInitOccludedArguments(&arguments);
    arguments.context = &context;
    occluded1(scene, &ray, &arguments);
}

#else

EmbreeContext Embree::make_context() {
    EmbreeContext context;
    rtcInitIntersectContext(&context);
    return context;
}

void Embree::intersect(RTCScene scene, EmbreeContext& context, RTCRayHit& ray) const {
    intersect1(scene, &context, &ray);
}

void Embree::occlude(RTCScene scene, EmbreeContext& context, RTCRay& ray) const {
    occluded1(scene, &context, &ray);
}

#endif

} // namespace burnish
