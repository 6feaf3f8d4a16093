// Every live value of a scene lies in one buffer of 16-byte rows. Macros such as NODE_ID(row) read the records of
// row_structs.hpp, and are generated from them.
layout(binding = ROWS_UNIT) uniform usamplerBuffer rows;

#ifdef STACKED
int scene_first_row; // The scenes of a stack lie one after another. The front end sets it.
#else
const int scene_first_row = 0;
#endif

ivec4 row_ints(int row) { return ivec4(texelFetch(rows, scene_first_row + row)); }
vec4 row_floats(int row) { return uintBitsToFloat(texelFetch(rows, scene_first_row + row)); }

// What the scene's places, and the eye, are relative to. It is 0 unless the scene is seen far from the world's origin.
vec3 scene_origin() { return row_floats(0).xyz; }

// Multiplies a row vector: vec4(point, 1) * row_matrix(row).
mat3x4 row_matrix(int row) { return mat3x4(row_floats(row), row_floats(row + 1), row_floats(row + 2)); }

mat3x2 uv_matrix(int row) { return transpose(mat2x3(row_floats(row).xyz, row_floats(row + 1).xyz)); }

