// What the tests of several formats share.

/** The same text as other programs and people save it. Each must read as the clean one does. */
export const RESAVINGS = [
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['CR', (text) => text.replaceAll('\n', '\r')],
  ['a byte-order mark', (text) => `\ufeff${text}`],
  ['spaces for tabs', (text) => text.replaceAll('\t', '  ')],
  ['tabs between numbers', (text) => text.replace(/(?<=\d) (?=[-\d])/g, '\t')],
  ['trailing spaces and empty lines', (text) => text.replaceAll('\n', ' \n\n')],
  ['exponents', (text) => text.replaceAll('1.5', '+15E-1')],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['big-endian UTF-16 with no mark', (text) => Buffer.from(text, 'utf16le').swap16()],
  ['no final newline', (text) => text.trimEnd()],
];

/** Where each joint is at a key of the first clip, which may be counted from the end. */
export function jointsAt({ body: { skeleton }, clips: [{ times, poses }] }, key) {
  const first = ((key + times.length) % times.length) * skeleton.parents.length;
  return skeleton.positions.map((x, i) => x + poses[7 * (first + Math.floor(i / 3)) + 4 + (i % 3)]);
}

/** A mesh's corners in order, however its vertices are numbered. */
export function cornersOf({ body: { mesh } }) {
  return [...mesh.triangles].flatMap((vertex) => [...mesh.positions.subarray(3 * vertex, 3 * vertex + 3)]);
}

/** The joint with the most weight at the first vertex that lies at `point`. */
export function jointUnder({ body: { mesh, weights }, labels }, point) {
  const isThere = (vertex) => point.every((x, axis) => Math.abs(mesh.positions[3 * vertex + axis] - x) < 1e-5);
  const vertex = [...Array(mesh.positions.length / 3).keys()].find(isThere);
  return labels.names[weights[8 * vertex]];
}

export function valuesOf({ appearance }, semantic) {
  return appearance.parts[0].attributes.find((attribute) => attribute.semantic === semantic).values;
}

/** Where each joint is in the first clip, at a time that has a key. */
export function jointsAtTime(character, seconds) {
  const key = character.clips[0].times.findIndex((time) => Math.abs(time - seconds) < 1e-5);
  if (key < 0) throw new Error(`The clip has no key at ${seconds} s.`);
  return jointsAt(character, key);
}

/** The area of each triangle as seen from +Z, which is negative if it faces away. */
export function areasOf(character) {
  const corners = cornersOf(character);
  return Array.from({ length: corners.length / 9 }, (_, t) => {
    const [ax, ay, , bx, by, , cx, cy] = corners.slice(9 * t);
    return ((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) / 2;
  });
}

export const materialsOf = ({ appearance }) => JSON.parse(appearance.materials).materials;
