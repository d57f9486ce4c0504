// FBXLoader reads how much of each blend shape is shown by default, and then drops it. This finds it again.
import type { Object3D } from 'three';
import { meshesUnder } from '../three/geometry.ts';

/** A channel's name and its DeformPercent. In a binary file, strings have a length of four bytes before them. */
const IN_TEXT = /"SubDeformer::([^"]*)",\s*"BlendShapeChannel"[^]{0,400}?^\s*DeformPercent: *(\S+)/gm;
// eslint-disable-next-line no-control-regex
const IN_BINARY = /\0\x01SubDeformerS.{4}BlendShapeChannel.{0,400}?\x0dDeformPercentD.{8}/gs;

function percentagesIn(file: ArrayBuffer): Map<string, number> {
  const bytes = new Uint8Array(file);
  const utf8 = (start: number, end: number) => new TextDecoder().decode(bytes.subarray(start, end));
  // One character for each byte, so that an index in the text is one in the file.
  const text = new TextDecoder('latin1').decode(bytes);
  const found = new Map<string, number>();
  for (const { index, 1: name = '', 2: percent } of text.matchAll(IN_TEXT)) {
    const start = text.indexOf('::', index) + 2;
    found.set(utf8(start, start + name.length), Number(percent));
  }
  for (const { index, 0: record } of text.matchAll(IN_BINARY)) {
    // The name's length ends in a zero byte.
    const name = utf8(text.lastIndexOf('\0', index - 1) + 1, index);
    found.set(name, new DataView(file).getFloat64(index + record.length - Float64Array.BYTES_PER_ELEMENT, true));
  }
  return found;
}

/** Channels are told apart by name alone. */
export function restoreMorphWeights(root: Object3D, file: ArrayBuffer): void {
  const morphed = meshesUnder(root).filter(({ geometry }) => geometry.morphAttributes.position?.length);
  if (morphed.length === 0) return;
  const percentages = percentagesIn(file);
  for (const mesh of morphed) {
    const targets = mesh.geometry.morphAttributes.position!;
    mesh.morphTargetInfluences = targets.map(({ name }) => (percentages.get(name) || 0) / 100);
  }
}
