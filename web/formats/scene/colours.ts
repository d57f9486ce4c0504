import { SRGBToLinear } from 'three/src/math/ColorManagement.js';

/** Makes sRGB colours linear, as glTF's are. A fourth number is an opacity, which is linear already. */
export function linearOf(colours: ArrayLike<number>, width = 3): Float32Array {
  return new Float32Array(colours).map((value, i) => (i % width < 3 ? SRGBToLinear(value) : value));
}
