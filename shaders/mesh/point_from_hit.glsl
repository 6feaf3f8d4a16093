// The front end for rays: fills the SurfacePoint from a hit.
#include "mesh/triangle.glsl"

// Many rays share a pixel, so each filters a smaller area than a fragment does.
#define filter_map(map, uv, uv_dx, uv_dy) textureGrad(map, uv, 0.4 * (uv_dx), 0.4 * (uv_dy))

// Where a ray cone of that width meets the triangle, as two steps of the barycentrics. Akenine-Moeller et al., "Improved
// Shader and Texture Level of Detail Using Ray Cones", 2021.
mat2 footprint(vec3 direction, float width, vec3 normal) {
    vec3 edge_u = corners[1].position - corners[0].position;
    vec3 edge_v = corners[2].position - corners[0].position;
    vec3 down = cross(direction, transpose(views[0].to_clip)[0].xyz);
    down = dot(down, down) > 1e-24 ? normalize(down) : basis_around(direction)[0];
    mat2x3 across = mat2x3(cross(down, direction), down) * width;
    float cosine = dot(direction, normal);
    across -= outerProduct(direction, normal * across) * sign(cosine) / max(abs(cosine), 0.01);
    return transpose(mat2x3(cross(edge_v, normal), cross(normal, edge_u))) * across / max(2.0 * geometry.area, 1e-36);
}

// `width` is that of the ray's cone at the hit.
void read_hit(Hit hit, vec3 direction, float width) {
    vec3 size = read_triangle(hit.instance, hit.triangle, trace.anchor);
    float extent;
    vec3 normal = measure_triangle(extent);
    blend_corners(hit.barycentrics, footprint(direction, max(width, 1e-5 * extent), normal));
    point.to_eye = -direction;
    face_eye(normal, hit.barycentrics, size);
    point.position -= trace.eye;
}
