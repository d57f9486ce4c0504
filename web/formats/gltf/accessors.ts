import { type Accessor, MathUtils } from '@gltf-transform/core';

/** An accessor's numbers, with normalised integers made fractions. It may be the accessor's own array. */
export function floatsOf(accessor: Accessor): Float32Array<ArrayBuffer> {
  const stored = accessor.getArray() ?? [];
  if (stored instanceof Float32Array) return stored;
  const floats = new Float32Array(stored);
  if (accessor.getNormalized()) {
    const type = accessor.getComponentType();
    for (let i = 0; i < floats.length; i++) floats[i] = MathUtils.decodeNormalizedInt(floats[i]!, type);
  }
  return floats;
}
