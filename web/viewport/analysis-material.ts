import { Color, DoubleSide, type IUniform, NoBlending, ShaderMaterial } from 'three';
import { withDualQuaternions } from './dual-quaternions.ts';

/** From a trace of weight to all of it, evenly spaced. */
export const HEAT_COLOURS = ['#3550c8', '#1fa8d8', '#3cc06c', '#f5d63d', '#e8402a'];
export const CLAY_COLOUR = '#c4c6cb';
export const STAIN_COLOUR = '#c2129b';
/** The share of its volume that skin has lost where the stain is deepest. */
export const DEEPEST_STAIN = 0.4;

const VERTEX = withDualQuaternions(/* glsl */ `
  #include <skinning_pars_vertex>
  uniform float joint;
  varying float weight;
  varying float lost;
  varying vec3 atBind;
  varying vec3 inView;
  varying vec3 viewNormal;
  void main() {
    vec3 transformed = position;
    vec3 objectNormal = normal;
    #include <skinbase_vertex>
    #include <skinnormal_vertex>
    #include <skinning_vertex>
    weight = dot(skinWeight, vec4(equal(skinIndex, vec4(joint))));
    lost = 1.0 - determinant(mat3(skinMatrix));
    atBind = position;
    inView = (modelViewMatrix * vec4(transformed, 1.0)).xyz;
    viewNormal = normalMatrix * objectNormal;
    gl_Position = projectionMatrix * vec4(inView, 1.0);
  }`);

/** In sRGB, as the legend's gradient is. */
function glslColour(css: string): string {
  const channels = new Color(css).convertLinearToSRGB().toArray();
  return `vec3(${channels.map((channel) => channel.toFixed(3)).join()})`;
}

const SHADED = /* glsl */ `
  uniform bool stain;
  varying float weight;
  varying float lost;
  varying vec3 inView;
  varying vec3 viewNormal;
  const vec3 HEAT[${HEAT_COLOURS.length}] = vec3[](${HEAT_COLOURS.map(glslColour).join()});
  void main() {
    float along = clamp(weight, 0.0, 0.9999) * ${(HEAT_COLOURS.length - 1).toFixed(1)};
    vec3 heat = mix(HEAT[int(along)], HEAT[int(along) + 1], fract(along));
    vec3 colour = mix(${glslColour(CLAY_COLOUR)}, heat, smoothstep(0.0, 0.03, weight));
    if (stain) colour = mix(colour, ${glslColour(STAIN_COLOUR)}, clamp(lost / ${DEEPEST_STAIN.toFixed(2)}, 0.0, 1.0));
    vec3 facet = cross(dFdx(inView), dFdy(inView));
    vec3 normal = normalize(dot(viewNormal, viewNormal) > 1e-6 ? viewNormal : facet);
    float light = abs(dot(normal, normalize(vec3(0.3, 0.45, 1.0))));
    gl_FragColor = vec4(colour * (0.5 + 0.5 * light), 1.0);
  }`;

const PLACES = /* glsl */ `
  varying vec3 atBind;
  varying vec3 inView;
  void main() {
    gl_FragColor = vec4(atBind, -inView.z);
  }`;

function skinned(fragmentShader: string, uniforms: Record<string, IUniform>): ShaderMaterial {
  return new ShaderMaterial({ uniforms, vertexShader: VERTEX, fragmentShader, side: DoubleSide, blending: NoBlending });
}

/** Clay, coloured by the weights of one joint (or of none, for -1), and stained where it has lost volume. */
export function analysisMaterial(uniforms: Record<'dualQuaternions' | 'joint' | 'stain', IUniform>): ShaderMaterial {
  return skinned(SHADED, uniforms);
}

/** Writes where each pixel's skin lies at bind, and then its depth from the camera. */
export function placeMaterial(dualQuaternions: IUniform): ShaderMaterial {
  return skinned(PLACES, { dualQuaternions, joint: { value: -1 } });
}
