// An OBJ's material libraries.
import { type MapKind, PLAIN_GREY, type Surface, type TextureMap } from '../scene/surface.ts';
import type { FindSideFile } from '../side-files.ts';
import { NUMBER, textOf } from '../text.ts';
import type { Run } from './statements.ts';

/** What follows each keyword of one material. Keywords are in lower case. */
type Definition = Map<string, string>;

const MAP_KEYWORDS: Record<Exclude<MapKind, 'glossiness' | 'occlusion'>, string[]> = {
  colour: ['map_kd'],
  opacity: ['map_d'],
  normal: ['norm', 'map_norm', 'map_kn'],
  bump: ['map_bump', 'bump'],
  emission: ['map_ke'],
  roughness: ['map_pr'],
  metalness: ['map_pm'],
};
const ANY_MAP = /^(map_.*|bump|norm|disp|decal|refl)$/;
/** Before a texture's name: an option with one word, such as `-clamp on`, or with up to three numbers, as `-s 2 2` is. */
const OPTION = new RegExp(
  String.raw`^-(?:(blendu|blendv|cc|clamp|imfchan|type|colorspace|bm|boost|texres) +(\S+)|(s|o|t|mm)((?: +${NUMBER}(?= )){1,3})) +`,
  'i',
);
const IS_ABSOLUTE = /^([/\\]|[a-z]+:)/i;

function numbersIn(text: string | undefined): number[] {
  return (text?.split(' ') ?? []).filter(Boolean).map(Number).filter(Number.isFinite);
}

/** One number stands for a grey. */
function colourIn(text: string | undefined): number[] | undefined {
  const [red, green = red, blue = red] = numbersIn(text);
  return red === undefined ? undefined : [red, green!, blue!];
}

/** A reference is from the library's own folder. */
function mapIn(statement: string, folder: string): TextureMap & { strength?: number } {
  const options = new Map<string, string>();
  let rest = statement;
  for (let option = OPTION.exec(rest); option; option = OPTION.exec(rest)) {
    options.set((option[1] ?? option[3]!).toLowerCase(), option[2] ?? option[4]!);
    rest = rest.slice(option[0].length);
  }
  const name = rest.replace(/^"(.*)"$/, '$1');
  const isClamped = options.get('clamp') === 'on';
  return {
    reference: IS_ABSOLUTE.test(name) ? name : folder + name,
    scale: numbersIn(options.get('s')),
    offset: numbersIn(options.get('o')),
    clamped: [isClamped, isClamped],
    strength: numbersIn(options.get('bm'))[0],
  };
}

function surfaceOf(name: string, definition: Definition, folder: string): Surface {
  const numberAfter = (keyword: string) => numbersIn(definition.get(keyword))[0];
  const mapAfter = (keywords: string[]) => {
    const statement = keywords.map((keyword) => definition.get(keyword)).find(Boolean);
    return statement ? mapIn(statement, folder) : undefined;
  };
  const maps = Object.fromEntries(Object.entries(MAP_KEYWORDS).map(([kind, keywords]) => [kind, mapAfter(keywords)]));
  const transparency = numberAfter('tr') ?? 0;
  return {
    name,
    colour: colourIn(definition.get('kd')) ?? PLAIN_GREY,
    // Some programs write a `Tr` of 1 for what is opaque, and none means by it a part that cannot be seen.
    opacity: numberAfter('d') ?? (transparency < 1 ? 1 - transparency : 1),
    emission: colourIn(definition.get('ke')),
    roughness: numberAfter('pr'),
    metalness: numberAfter('pm'),
    normalScale: (maps.normal ?? maps.bump)?.strength,
    maps,
    references: [...definition.keys()].flatMap(
      (keyword) => (ANY_MAP.test(keyword) && mapAfter([keyword])?.reference) || [],
    ),
  };
}

function surfacesIn(bytes: Uint8Array, folder: string): [string, Surface][] {
  const definitions: [string, Definition][] = [];
  for (const line of textOf(bytes).replaceAll('\\\n', ' ').replaceAll('\t', ' ').split('\n')) {
    const [, word = '', rest = ''] = /^(\S+) *(.*)/.exec(line.trim()) ?? [];
    const keyword = word.toLowerCase();
    if (keyword === 'newmtl') definitions.push([rest, new Map<string, string>()]);
    else definitions.at(-1)?.[1].set(keyword, rest.replace(/ # .*/, ''));
  }
  return definitions.map(([name, definition]) => [name, surfaceOf(name, definition, folder)]);
}

/**
 * The surface of each run, and the libraries that were not found. Of several that define a name, the last statement
 * before the run counts, and of one statement's files the first. A name that none defines is plain grey.
 */
export async function readLibraries(
  statements: string[],
  findSideFile: FindSideFile,
): Promise<{ surfaceOf: (run: Run) => Surface; lost: string[] }> {
  const lost: string[] = [];
  const files = new Map<string, [string, Surface][]>();
  const libraries: Map<string, Surface>[] = [];
  for (const statement of statements) {
    // A name may hold spaces, so names part only after an extension.
    const references = statement
      .split(/(?<=\.mtl"?) +/i)
      .map((name) => name.replaceAll('"', ''))
      .filter(Boolean);
    for (const reference of references) {
      if (files.has(reference)) continue;
      const file = await findSideFile(reference);
      if (!file) lost.push(reference);
      const folder = IS_ABSOLUTE.test(reference) ? '' : reference.replace(/^\.[/\\]|[^/\\]*$/g, '');
      files.set(reference, file ? surfacesIn(new Uint8Array(await file.arrayBuffer()), folder) : []);
    }
    libraries.push(new Map(references.reverse().flatMap((reference) => files.get(reference)!)));
  }
  const undefinedOnes = new Map<string, Surface>();
  const ofRun = ({ material, libraryCount }: Run) => {
    const defines = (library: Map<string, Surface>) => library.has(material);
    const library = libraries.slice(0, libraryCount).findLast(defines) ?? libraries.find(defines) ?? undefinedOnes;
    if (!defines(library)) library.set(material, { name: material, colour: PLAIN_GREY, opacity: 1 });
    return library.get(material)!;
  };
  return { surfaceOf: ofRun, lost };
}
