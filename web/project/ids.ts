/** `crypto.randomUUID` is missing over plain HTTP, and is long for a link. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36)).join('');
}
