// The filtered environment, or darkness if there is none.
#ifdef HAS_ENVIRONMENT
#include "common/environment.glsl"
#else
vec3 environment_diffuse(vec3 normal) { return vec3(0.0); }
vec3 environment_specular(vec3 direction, float roughness) { return vec3(0.0); }
#endif
