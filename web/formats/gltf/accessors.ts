import { type Accessor, MathUtils } from '@gltf-transform/core';

/** An accessor's numbers, with normalised integers made fractions. */
export function floatsOf(accessor: Accessor): Float32Array<ArrayBuffer> {
  const floats = new Float32Array(accessor.getArray() ?? []);
  const type = accessor.getComponentType();
  return accessor.getNormalized() ? floats.map((value) => MathUtils.decodeNormalizedInt(value, type)) : floats;
}
