// three.js's loaders are written for a page. These give them what they expect of one, in a worker or under Node.
import { Loader, type Material, MeshLambertMaterial, MeshBasicMaterial, MeshPhongMaterial, Texture } from 'three';
import { PLAIN_GREY, type Surface } from '../surfaces.ts';

const ignore = () => undefined;
/** A loader's remarks are for programmers, and would break into the command's own output. */
const SILENT_CONSOLE = { ...console, debug: ignore, error: ignore, info: ignore, log: ignore, warn: ignore };

/** Runs `parse` in silence and with these globals. It must not be asynchronous, so that nothing else sees them. */
export function hosted<Result>(parse: () => Result, globals: Record<string, unknown> = {}): Result {
  const lent = Object.entries({ ...globals, console: SILENT_CONSOLE });
  const originals = lent.map(([name]) => [name, Object.getOwnPropertyDescriptor(globalThis, name)] as const);
  for (const [name, value] of lent) Object.defineProperty(globalThis, name, { value, configurable: true });
  try {
    return parse();
  } finally {
    for (const [name, original] of originals) {
      if (original) Object.defineProperty(globalThis, name, original);
      else Reflect.deleteProperty(globalThis, name);
    }
  }
}

/** Stands in for a texture loader. It fetches nothing, and only notes what each texture refers to. */
export class ReferenceRecorder extends Loader<Texture> {
  readonly references = new Map<Texture, string>();

  override load(reference: string): Texture {
    const texture = new Texture();
    this.references.set(texture, reference);
    return texture;
  }
}

export function surfaceOfMaterial(material: Material, referenceOf: (texture: Texture) => string): Surface {
  const { name, opacity, transparent } = material;
  const coloured =
    material instanceof MeshPhongMaterial ||
    material instanceof MeshLambertMaterial ||
    material instanceof MeshBasicMaterial;
  if (!coloured) return { name, colour: PLAIN_GREY, opacity };
  const texture = material.map ? referenceOf(material.map) : undefined;
  return { name, colour: material.color.toArray(), opacity, texture, cutOut: transparent };
}
