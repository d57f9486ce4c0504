import { type Document, type JSONDocument, Logger, PlatformIO } from '@gltf-transform/core';
import { SinewError } from '../../engine/errors.ts';
import type { Source } from '../model.ts';
import { pathOfUri } from '../side-files.ts';

/** The model's own address. Every other is a reference, which `resolve` marks as one. */
const OWN_BYTES = 'model';
const REFERENCE = 'reference:';

/** Each is large, and is loaded only for a file that uses it. */
const DECODERS = new Map([
  ['KHR_draco_mesh_compression', () => import('./draco.ts')],
  ['EXT_meshopt_compression', () => import('./meshopt.ts')],
]);
/** Extensions that need no code here: they loosen a rule, or belong to what is carried unread or left out. */
const HARMLESS_EXTENSION = /^KHR_mesh_quantization$|^VRM|_(materials|texture|lights)_/;

/** Reads a file from memory, and what it refers to from among its side files. Nothing is ever fetched. */
export class SealedIO extends PlatformIO {
  constructor(private readonly source: Source) {
    super();
    this.setLogger(new Logger(Logger.Verbosity.SILENT)).setStrictResources(false);
  }

  parse(): Promise<JSONDocument> {
    return this.readAsJSON(OWN_BYTES);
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
  protected async readURI(uri: string): Promise<Uint8Array | string> {
    if (uri === OWN_BYTES) return this.source.bytes;
    const reference = pathOfUri(uri.slice(REFERENCE.length));
    const file = await this.source.findSideFile(reference);
    if (file) return new Uint8Array(await file.arrayBuffer());
    throw new SinewError(
      'bad-input',
      `The model keeps its data in another file, ${reference}, which must come with it.`,
    );
  }

  protected resolve(_base: string, path: string): string {
    return REFERENCE + path;
  }

  protected dirname(): string {
    return '';
  }
}
