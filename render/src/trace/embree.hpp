/// Intel's Embree, version 3 or 4. It is large, so it is opened only when a ray is first cast on a CPU.
#pragma once

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <memory>

namespace burnish {

#if RTC_VERSION_MAJOR >= 4
using EmbreeContext = RTCRayQueryContext;
#else
using EmbreeContext = RTCIntersectContext;
#endif

struct Embree {
    decltype(&rtcNewDevice) new_device;
    decltype(&rtcReleaseDevice) release_device;
    decltype(&rtcGetDeviceError) get_error;
    decltype(&rtcNewScene) new_scene;
    decltype(&rtcReleaseScene) release_scene;
    decltype(&rtcSetSceneFlags) set_scene_flags;
    decltype(&rtcCommitScene) commit_scene;
    decltype(&rtcNewGeometry) new_geometry;
    decltype(&rtcReleaseGeometry) release_geometry;
    decltype(&rtcSetNewGeometryBuffer) new_buffer;
    decltype(&rtcSetGeometryIntersectFilterFunction) set_intersect_filter;
    decltype(&rtcSetGeometryOccludedFilterFunction) set_occluded_filter;
    decltype(&rtcSetGeometryInstancedScene) set_instanced_scene;
    decltype(&rtcSetGeometryTransform) set_transform;
    decltype(&rtcCommitGeometry) commit_geometry;
    decltype(&rtcAttachGeometryByID) attach_geometry;
    decltype(&rtcIntersect1) intersect1;
    decltype(&rtcOccluded1) occluded1;

    /// Throws `DeviceError`, with the remedy.
    static const Embree& get();

    /// It starts no thread of its own, so that a process may still fork.
    std::shared_ptr<void> make_device() const;
    /// Throws `DeviceError` if anything has failed since the last check.
    void check(RTCDevice device) const;

    static EmbreeContext make_context();
    void intersect(RTCScene scene, EmbreeContext& context, RTCRayHit& ray) const;
    void occlude(RTCScene scene, EmbreeContext& context, RTCRay& ray) const;
};

} // namespace burnish
