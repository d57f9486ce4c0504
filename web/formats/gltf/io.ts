import { type Document, type JSONDocument, Logger, PlatformIO } from '@gltf-transform/core';
import { SinewError } from '../../engine/errors.ts';

/** The only address that a SealedIO answers. */
export const OWN_BYTES = 'sinew:model';

/** Each is large, and is loaded only for a file that uses it. */
const DECODERS = new Map([
  ['KHR_draco_mesh_compression', () => import('./draco.ts')],
  ['EXT_meshopt_compression', () => import('./meshopt.ts')],
]);
/** Extensions that need no code here: they loosen a rule, or belong to what is carried unread or left out. */
const HARMLESS_EXTENSION = /^KHR_mesh_quantization$|_(materials|texture|lights)_/;

/** Reads one file from memory. Whatever that file refers to, on disk or on the network, is never fetched. */
export class SealedIO extends PlatformIO {
  constructor(private readonly bytes: Uint8Array<ArrayBuffer>) {
    super();
    this.setLogger(new Logger(Logger.Verbosity.SILENT)).setStrictResources(false);
  }

  /** The materials come out blank, and only hold their places: a character keeps them as the file's own JSON. */
  async decode({ json, resources }: JSONDocument): Promise<Document> {
    const unknown = json.extensionsRequired?.find((name) => !DECODERS.has(name) && !HARMLESS_EXTENSION.test(name));
    if (unknown) {
      throw new SinewError('unsupported', `The file needs the glTF extension ${unknown}; export it without that.`);
    }
    for (const [name, load] of DECODERS) if (json.extensionsUsed?.includes(name)) await (await load()).addDecoder(this);
    const materials = json.materials?.map(() => ({}));
    return this.readJSON({ json: { ...json, materials, extensionsRequired: [] }, resources });
  }

  protected readURI(uri: string, type: 'view'): Promise<Uint8Array<ArrayBuffer>>;
  protected readURI(uri: string, type: 'text'): Promise<string>;
  protected readURI(uri: string): Promise<Uint8Array | string> {
    if (uri === OWN_BYTES) return Promise.resolve(this.bytes);
    return Promise.reject(
      new SinewError('unsupported', 'The GLB keeps its data in another file; export it as one file.'),
    );
  }

  protected resolve(_base: string, path: string): string {
    return `./${path}`;
  }

  protected dirname(): string {
    return '';
  }
}
