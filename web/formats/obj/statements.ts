// An OBJ file's statements, as flat arrays. The file is gone through twice: to count, and then to fill them.
import { Words } from '../words.ts';

export interface Counts {
  v: number;
  vt: number;
  vn: number;
  triangles: number;
  /** Whether any vertex has a colour. */
  coloured: boolean;
}

/** Triangles in a row that are of one object and one material. */
export interface Run {
  material: string;
  firstCorner: number;
}

export interface Statements {
  positions: Float32Array;
  /** As the file has them, in sRGB; NaN for a vertex that has none. */
  colours: Float32Array;
  uvs: Float32Array;
  normals: Float32Array;
  /** For each corner of each triangle, its row of `positions`, `uvs` and `normals`; or NO_ROW. */
  rows: [Int32Array, Int32Array, Int32Array];
  objects: { name: string; runs: Run[] }[];
  libraries: string[];
}

export const NO_ROW = -1;
const SLASH = '/'.charCodeAt(0);
const NUMBERS_WITH_COLOUR = 6;

function forEachStatement(bytes: Uint8Array, visit: (words: Words) => void): void {
  const words = new Words(bytes, { format: 'OBJ', wavefront: true });
  while (words.nextAnywhere()) {
    visit(words);
    words.skipLine();
  }
}

function countWords(words: Words): number {
  let count = 0;
  while (words.next()) count++;
  return count;
}

export function countStatements(bytes: Uint8Array): Counts {
  const counts = { v: 0, vt: 0, vn: 0, triangles: 0, coloured: false };
  forEachStatement(bytes, (words) => {
    if (words.is('f')) counts.triangles += Math.max(countWords(words) - 2, 0);
    else if (words.is('vt')) counts.vt++;
    else if (words.is('vn')) counts.vn++;
    else if (words.is('v')) {
      counts.v++;
      counts.coloured ||= countWords(words) >= NUMBERS_WITH_COLOUR;
    }
  });
  return counts;
}

/** Exporters write "nan" and the like for the normals and coordinates of collapsed faces, so only commas are refused. */
function readLoosely(words: Words, numbers: Float32Array, row: number, width: number): void {
  for (let i = 0; i < width; i++) {
    const number = words.nextNumber();
    if (Number.isNaN(number) && /\d,\d/.test(words.text())) throw words.refusal('is not numbers');
    numbers[width * row + i] = number;
  }
}

class StatementReader {
  readonly statements: Statements;
  /** Of positions, coordinates and normals: how many the file has, and how many have been read. */
  private readonly totals: number[];
  private readonly read = [0, 0, 0];
  private corners = 0;
  private material = '';
  private named = false;

  constructor({ v, vt, vn, triangles, coloured }: Counts) {
    const rowsInto = (count: number) => new Int32Array(count > 0 ? 3 * triangles : 0);
    this.totals = [v, vt, vn];
    this.statements = {
      positions: new Float32Array(3 * v),
      colours: new Float32Array(coloured ? 3 * v : 0),
      uvs: new Float32Array(2 * vt),
      normals: new Float32Array(3 * vn),
      rows: [rowsInto(v), rowsInto(vt), rowsInto(vn)],
      objects: [{ name: '', runs: [{ material: '', firstCorner: 0 }] }],
      libraries: [],
    };
  }

  visit(words: Words): void {
    const { positions, colours, uvs, normals, libraries } = this.statements;
    if (words.is('f')) this.readFace(words);
    else if (words.is('vt')) readLoosely(words, uvs, this.read[1]!++, 2);
    else if (words.is('vn')) readLoosely(words, normals, this.read[2]!++, 3);
    else if (words.is('v')) {
      const row = this.read[0]!++;
      words.readPoint(positions, 3 * row);
      if (colours.length > 0) readLoosely(words, colours, row, 3);
    } else if (words.is('o') || words.is('g')) this.startObject(words.restOfLine());
    else if (words.is('usemtl')) this.startRun(words.restOfLine());
    else if (words.is('mtllib')) libraries.push(words.restOfLine());
  }

  /** The first name in a file is also that of any faces before it. */
  private startObject(name: string): void {
    const { objects } = this.statements;
    if (this.named) objects.push({ name, runs: [{ material: this.material, firstCorner: this.corners }] });
    else objects[0]!.name = name;
    this.named = true;
  }

  private startRun(material: string): void {
    if (material !== this.material) this.statements.objects.at(-1)!.runs.push({ material, firstCorner: this.corners });
    this.material = material;
  }

  /** A polygon becomes a fan about its first corner. A face of one or two corners is overwritten by the next. */
  private readFace(words: Words): void {
    const first = this.corners;
    for (let side = 0; words.next(); side++) {
      if (side > 2) {
        for (const rows of this.statements.rows) {
          if (rows.length === 0) continue;
          rows[this.corners] = rows[first]!;
          rows[this.corners + 1] = rows[this.corners - 1]!;
        }
      }
      this.readCorner(words, this.corners + Math.min(side, 2));
      if (side >= 2) this.corners += 3;
    }
  }

  /** Up to three indices between slashes, each counted from 1, or back from the latest if it is negative. */
  private readCorner(words: Words, corner: number): void {
    let start = words.start;
    for (let field = 0; field < 3; field++) {
      let end = start;
      while (end < words.end && words.bytes[end] !== SLASH) end++;
      const index = end > start ? words.number(start, end) : 0;
      const row = index < 0 ? this.read[field]! + index : index - 1;
      const exists = Number.isInteger(row) && row >= 0 && row < this.totals[field]!;
      if (!exists && field === 0) throw words.refusal('uses a vertex that the file does not have', 'face');
      const rows = this.statements.rows[field]!;
      if (corner < rows.length) rows[corner] = exists ? row : NO_ROW;
      start = end + 1;
    }
  }
}

export function readStatements(bytes: Uint8Array, counts: Counts): Statements {
  const reader = new StatementReader(counts);
  forEachStatement(bytes, (words) => reader.visit(words));
  return reader.statements;
}
