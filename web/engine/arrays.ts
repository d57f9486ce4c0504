// A document is a small tree around a few large typed arrays, which are never changed in place. Sending, saving and
// packing one all take the arrays out of the tree, and deal with each once.

export type NumberArray =
  | Uint8Array<ArrayBuffer>
  | Uint16Array<ArrayBuffer>
  | Uint32Array<ArrayBuffer>
  | Float32Array<ArrayBuffer>
  | Float64Array<ArrayBuffer>;

function mapped(value: unknown, replacing: (node: object) => unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const replacement = replacing(value);
  if (replacement !== undefined) return replacement;
  if (Array.isArray(value)) return value.map((item) => mapped(item, replacing));
  if (value instanceof Blob) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapped(item, replacing)]));
}

/** A copy of the tree with a ticket, `{ $array }`, for each array. On it is what `check` returned for that array. */
export function withTickets(value: unknown, check: (array: NumberArray) => unknown): unknown {
  return mapped(value, (node) => (ArrayBuffer.isView(node) ? { $array: check(node as NumberArray) } : undefined));
}

export function withArrays(value: unknown, redeem: (ticket: unknown) => NumberArray): unknown {
  return mapped(value, (node) => ('$array' in node ? redeem(node.$array) : undefined));
}

export function arraysIn(value: unknown): Set<NumberArray> {
  const arrays = new Set<NumberArray>();
  withTickets(value, (array) => arrays.add(array).size);
  return arrays;
}
