import type { IUniform, Material } from 'three';

const FUNCTIONS = /* glsl */ `
uniform bool dualQuaternions;

vec4 quatProduct(vec4 a, vec4 b) {
  return vec4(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}

vec3 quatRotate(vec4 q, vec3 v) {
  return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

// Each candidate is the quaternion times one of its own components. The largest loses the least precision.
vec4 quatOf(mat4 m) {
  vec3 skew = vec3(m[1][2] - m[2][1], m[2][0] - m[0][2], m[0][1] - m[1][0]);
  vec3 even = vec3(m[1][2] + m[2][1], m[2][0] + m[0][2], m[0][1] + m[1][0]);
  float trace = m[0][0] + m[1][1] + m[2][2];
  vec4 own = vec4(1.0 - trace + 2.0 * vec3(m[0][0], m[1][1], m[2][2]), 1.0 + trace);
  float most = max(max(own.x, own.y), max(own.z, own.w));
  if (most == own.x) return normalize(vec4(own.x, even.z, even.y, skew.x));
  if (most == own.y) return normalize(vec4(even.z, own.y, even.x, skew.y));
  if (most == own.z) return normalize(vec4(even.y, even.x, own.z, skew.z));
  return normalize(vec4(skew, own.w));
}

// The first bone is the heaviest, and the others are flipped into its hemisphere.
mat4 blendDualQuaternions(mat4 bones[4], vec4 weights) {
  vec4 heaviest = quatOf(bones[0]);
  vec4 real = vec4(0.0);
  vec4 twiceDual = vec4(0.0);
  for (int i = 0; i < 4; i++) {
    vec4 q = quatOf(bones[i]);
    q *= dot(q, heaviest) < 0.0 ? -weights[i] : weights[i];
    real += q;
    twiceDual += quatProduct(vec4(bones[i][3].xyz, 0.0), q);
  }
  vec3 shift = quatProduct(twiceDual, vec4(-real.xyz, real.w)).xyz / dot(real, real);
  real = normalize(real);
  mat4 blend = mat4(mat3(quatRotate(real, vec3(1, 0, 0)), quatRotate(real, vec3(0, 1, 0)), quatRotate(real, vec3(0, 0, 1))));
  blend[3].xyz = shift;
  return blend;
}
`;

// With all four matrices the same, three.js's own linear blend of positions and normals changes nothing more.
const REPLACE_BONES = /* glsl */ `
#ifdef USE_SKINNING
  if (dualQuaternions) {
    boneMatX = boneMatY = boneMatZ = boneMatW = blendDualQuaternions(mat4[4](boneMatX, boneMatY, boneMatZ, boneMatW), skinWeight);
  }
#endif
`;

/** A three.js vertex shader that blends by dual quaternions while its `dualQuaternions` uniform is true. */
export function withDualQuaternions(vertexShader: string): string {
  return vertexShader
    .replace('#include <skinning_pars_vertex>', `$&${FUNCTIONS}`)
    .replace('#include <skinbase_vertex>', `$&${REPLACE_BONES}`);
}

export function blendedBy(dualQuaternions: IUniform<boolean>, material: Material): Material {
  material.onBeforeCompile = (shader) => {
    shader.uniforms.dualQuaternions = dualQuaternions;
    shader.vertexShader = withDualQuaternions(shader.vertexShader);
  };
  return material;
}
