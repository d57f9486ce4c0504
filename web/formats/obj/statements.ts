// An OBJ file's statements, as flat arrays. The file is gone through twice: to count, and then to fill them.
import { SinewError } from '../../engine/errors.ts';
import { Words } from '../words.ts';

export interface Counts {
  v: number;
  vt: number;
  vn: number;
  polygons: number;
  corners: number;
  triangles: number;
  /** Statements of points, lines, and free-form curves and surfaces. */
  lines: number;
  /** Whether the file stops on a face's line, with nothing to say that the line is over. */
  endsInFace: boolean;
  /** Whether any vertex has a colour. */
  coloured: boolean;
}

/** Polygons in a row that are of one object and one material. */
export interface Run {
  material: string;
  /** How many `mtllib` statements came before the material was chosen. */
  libraryCount: number;
  firstPolygon: number;
  firstCorner: number;
}

export interface Statements {
  positions: Float32Array;
  /** As the file has them, in sRGB; NaN for a vertex that has none. */
  colours: Float32Array;
  uvs: Float32Array;
  normals: Float32Array;
  /** For each corner of each polygon, its row of `positions`, `uvs` and `normals`; or NO_ROW. */
  rows: [Int32Array, Int32Array, Int32Array];
  sides: Int32Array;
  objects: { name: string; runs: Run[] }[];
  libraries: string[];
}

export const NO_ROW = -1;
const DIALECT = { format: 'OBJ', wavefront: true };
const [SLASH, LF, CR] = Array.from('/\n\r', (character) => character.charCodeAt(0));
const OTHER_ELEMENTS = ['p', 'l', 'curv', 'surf'];
const NUMBERS_WITH_COLOUR = 6;

function forEachStatement(bytes: Uint8Array, visit: (words: Words) => void): void {
  const words = new Words(bytes, DIALECT);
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

/** `words` stands on a statement's keyword. A face's corners all have the form of its first. */
function isCutShort(words: Words): boolean {
  const [keyword = '', ...rest] = `${words.text()} ${words.restOfLine()}`.trim().split(/\s+/);
  const isUnfinished = /[-+/e]$/i.test(rest.at(-1) ?? '');
  if (keyword === 'v' || keyword === 'vn') return rest.length < 3 || isUnfinished;
  const fieldsOf = (corner = '') => corner.replace(/[-\d]+/g, '1');
  if (keyword !== 'f') return keyword === 'vt' && (rest.length === 0 || isUnfinished);
  return (
    rest.length < 3 ||
    rest.at(-1) === '-' ||
    (fieldsOf(rest[0]) !== fieldsOf(rest.at(-1)) && fieldsOf(rest[0]) === fieldsOf(rest.at(-2)))
  );
}

/** Refuses a file whose last line has no end and is plainly not whole. Tells whether that line is a face's. */
function checkLastLine(bytes: Uint8Array): boolean {
  const lastBreak = bytes.findLastIndex((byte) => byte === LF || byte === CR);
  const words = new Words(bytes.subarray(lastBreak + 1), DIALECT);
  if (!words.next()) return false;
  const isFace = words.is('f');
  if (!isCutShort(words)) return isFace;
  throw new SinewError('truncated', `The OBJ file is truncated: it ends inside a ${isFace ? 'face' : 'vertex'}.`);
}

export function countStatements(bytes: Uint8Array): Counts {
  const endsInFace = checkLastLine(bytes);
  const counts = { v: 0, vt: 0, vn: 0, polygons: 0, corners: 0, triangles: 0, lines: 0, coloured: false, endsInFace };
  forEachStatement(bytes, (words) => {
    if (words.is('f')) {
      const sides = countWords(words);
      counts.polygons++;
      counts.corners += sides;
      counts.triangles += Math.max(sides - 2, 0);
    } else if (words.is('vt')) counts.vt++;
    else if (words.is('vn')) counts.vn++;
    else if (words.is('v')) {
      counts.v++;
      counts.coloured ||= countWords(words) >= NUMBERS_WITH_COLOUR;
    } else if (OTHER_ELEMENTS.some((keyword) => words.is(keyword))) counts.lines++;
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
  private polygons = 0;
  private choice = { material: '', libraryCount: 0 };
  private named = false;

  constructor({ v, vt, vn, polygons, corners, coloured }: Counts) {
    const rowsInto = (count: number) => new Int32Array(count > 0 ? corners : 0);
    this.totals = [v, vt, vn];
    this.statements = {
      positions: new Float32Array(3 * v),
      colours: new Float32Array(coloured ? 3 * v : 0),
      uvs: new Float32Array(2 * vt),
      normals: new Float32Array(3 * vn),
      rows: [rowsInto(v), rowsInto(vt), rowsInto(vn)],
      sides: new Int32Array(polygons),
      objects: [{ name: '', runs: [this.runFromHere()] }],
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
    if (this.named) objects.push({ name, runs: [this.runFromHere()] });
    else objects[0]!.name = name;
    this.named = true;
  }

  private runFromHere(): Run {
    return { ...this.choice, firstPolygon: this.polygons, firstCorner: this.corners };
  }

  private startRun(material: string): void {
    const { objects, libraries } = this.statements;
    if (material === this.choice.material && libraries.length === this.choice.libraryCount) return;
    this.choice = { material, libraryCount: libraries.length };
    objects.at(-1)!.runs.push(this.runFromHere());
  }

  private readFace(words: Words): void {
    const first = this.corners;
    while (words.next()) this.readCorner(words, this.corners++);
    this.statements.sides[this.polygons++] = this.corners - first;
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
