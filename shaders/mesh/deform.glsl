// Morphing and skinning, as in glTF 2.0, sections 3.7.2.2 and 3.7.3.
//
// `deformation` has a run of texels for each vertex: joints and weights for each set, then the offsets of
// each morph target. A node's pose row holds its first joint's row, its last joint's number, the length of
// that run and the number of active targets. One row follows for each of those, with its number and weight.
layout(binding = DEFORMATION_UNIT) uniform usamplerBuffer deformation;

vec4 deformation_floats(int texel) { return uintBitsToFloat(texelFetch(deformation, texel)); }

#ifdef MORPH_STRIDE
Vertex morph(Vertex v, int pose_row) {
    ivec4 pose = row_ints(pose_row);
    for (int i = 1; i <= pose.w; ++i) {
        int texel = gl_VertexID * pose.z + FIRST_MORPH_TEXEL + row_ints(pose_row + i).x * MORPH_STRIDE;
        float weight = row_floats(pose_row + i).y;
        v.position += deformation_floats(texel).xyz * weight;
#ifdef MORPHS_NORMALS
        v.normal += deformation_floats(texel + 1).xyz * weight;
#endif
#ifdef MORPHS_TANGENTS
        v.tangent.xyz += deformation_floats(texel + 2).xyz * weight;
#endif
    }
    return v;
}
#endif

#ifdef JOINT_SETS
mat3x4 skin_matrix(int pose_row) {
    ivec4 pose = row_ints(pose_row);
    mat3x4 sum = mat3x4(0.0);
    for (int set = 0; set < JOINT_SETS; ++set) {
        int texel = gl_VertexID * pose.z + 2 * set;
        ivec4 joint_rows = pose.x + 3 * min(ivec4(texelFetch(deformation, texel)), pose.y);
        vec4 weights = deformation_floats(texel + 1);
        sum += row_matrix(joint_rows.x) * weights.x + row_matrix(joint_rows.y) * weights.y +
               row_matrix(joint_rows.z) * weights.z + row_matrix(joint_rows.w) * weights.w;
    }
    return sum;
}
#endif

