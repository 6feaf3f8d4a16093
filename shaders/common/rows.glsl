// Every live value of a scene lies in one buffer of 16-byte rows. rows.hpp has the layout.
layout(binding = ROWS_UNIT) uniform usamplerBuffer rows;

ivec4 row_ints(int row) { return ivec4(texelFetch(rows, row)); }
vec4 row_floats(int row) { return uintBitsToFloat(texelFetch(rows, row)); }

// Multiplies a row vector: vec4(point, 1) * row_matrix(row).
mat3x4 row_matrix(int row) { return mat3x4(row_floats(row), row_floats(row + 1), row_floats(row + 2)); }

// Offsets within a node's rows, after its matrix.
const int NODE_LINKS = 3; // Its material's row, nothing, its id and its label.
const int NODE_COLOR_SCALE = 4;
const int NODE_EXTRAS = 5;

mat3x2 uv_matrix(int row) { return transpose(mat2x3(row_floats(row).xyz, row_floats(row + 1).xyz)); }

