// The AOVs of the surface at a pixel's centre. The generator defines OUTPUT_X, and declares out_x, for each one that is
// wanted.
OUTPUT_DECLARATIONS

// The rasteriser rounds corners to a 256th of a pixel, which at a grazing angle moves the interpolated point
// far along the triangle. This slides it, within the triangle's plane, onto the pixel's own ray.
vec3 on_pixel_ray(vec3 position, vec3 normal, View view) {
    vec4 across;
    vec4 down;
    ray_planes(view, to_screen(point.pixel), across, down);
    vec3 along_down = cross(down.xyz, normal);
    vec4 p = vec4(position, 1.0);
    vec3 slide = -(dot(across, p) * along_down + dot(down, p) * cross(normal, across.xyz)) / dot(across.xyz, along_down);
    // Edge on, the ray meets the plane anywhere or nowhere.
    return length(slide) < 0.1 * length(position) ? position + slide : position;
}

void write_aovs(Surface s, int triangle) {
    View view = this_view();
#ifdef HAS_FACES
    vec3 face_normal = point.face_normal;
#ifdef HAS_LENS
    vec3 position = point.position;
#else
    vec3 position = on_pixel_ray(point.position, face_normal, view);
#endif
#ifndef DOUBLE_SIDED
    face_normal *= side();
#endif
#else
    vec3 face_normal = vec3(0.0);
    vec3 position = point.position;
#ifndef HAS_NORMALS
    s.normal = vec3(0.0);
#endif
#endif

#ifdef OUTPUT_DEPTH
    out_depth = -dot(position, view.back);
#endif
#ifdef OUTPUT_DISTANCE
    out_distance = distance_along_ray(view, position);
#endif
#ifdef OUTPUT_POSITION
    out_position = position + view.eye + scene_origin();
#endif
#ifdef OUTPUT_NORMAL
    out_normal = s.normal;
#endif
#ifdef OUTPUT_CAMERA_NORMAL
    out_camera_normal = s.normal * view_axes(view);
#endif
#ifdef OUTPUT_GEOMETRIC_NORMAL
    out_geometric_normal = face_normal;
#endif
#ifdef OUTPUT_ID
    out_id = uint(NODE_ID(point.node_row));
#endif
#ifdef OUTPUT_LABEL
    out_label = uint(NODE_LABEL(point.node_row));
#endif
#ifdef OUTPUT_TRIANGLE
    out_triangle = triangle;
#endif
#ifdef OUTPUT_BASE_COLOR
    out_base_color = s.base_color.rgb;
#endif
#ifdef OUTPUT_DIFFUSE
    out_diffuse = s.base_color.rgb * (1.0 - s.metallic);
#endif
#ifdef OUTPUT_SPECULAR
    out_specular = mix(s.f0, s.base_color.rgb, s.metallic);
#endif
#ifdef OUTPUT_EMISSION
    out_emission = s.emission;
#endif
#ifdef OUTPUT_TANGENT_NORMAL
    out_tangent_normal = s.tangent_normal;
#endif
#ifdef OUTPUT_METALLIC
    out_metallic = s.metallic;
#endif
#ifdef OUTPUT_ROUGHNESS
    out_roughness = s.roughness;
#endif
#ifdef OUTPUT_OCCLUSION
    out_occlusion = s.occlusion;
#endif
#ifdef OUTPUT_UV
#ifdef HAS_FIRST_UVS
    out_uv = point.first_uv;
#else
    out_uv = vec2(0.0);
#endif
#endif
}
