import { type NumberArray, withArrays, withTickets } from '../engine/arrays.ts';

/**
 * One end of a conversation in which an array that was in the last message, either way, is sent as only its number.
 * So an edit does not copy the mesh and textures there and back, and the steps of the undo history share them.
 */
export class ArrayCache {
  private last: NumberArray[] = [];

  pack(message: unknown): unknown {
    const known = new Map(this.last.map((array, i) => [array, i]));
    this.last = [];
    return withTickets(message, (array) => {
      this.last.push(array);
      return known.get(array) ?? array;
    });
  }

  unpack(packed: unknown): unknown {
    const known = this.last;
    this.last = [];
    return withArrays(packed, (ticket) => {
      const array = typeof ticket === 'number' ? known[ticket]! : (ticket as NumberArray);
      this.last.push(array);
      return array;
    });
  }
}
