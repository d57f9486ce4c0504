import { Logger, PlatformIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { SinewError } from '../../engine/errors.ts';

/** The only address that a SealedIO answers. */
export const OWN_BYTES = 'sinew:model';

/** Reads one file from memory. Whatever that file refers to, on disk or on the network, is never fetched. */
export class SealedIO extends PlatformIO {
  constructor(private readonly bytes = new Uint8Array()) {
    super();
    this.registerExtensions(ALL_EXTENSIONS).setLogger(new Logger(Logger.Verbosity.SILENT)).setStrictResources(false);
  }

  /** Loads only the decoders that a file needs, since each is large. */
  async loadDecoders(extensionsUsed: string[] = []): Promise<void> {
    if (extensionsUsed.includes('KHR_draco_mesh_compression')) {
      this.registerDependencies({ 'draco3d.decoder': await (await import('./draco.ts')).loadDracoDecoder() });
    }
    if (extensionsUsed.includes('EXT_meshopt_compression')) {
      const { MeshoptDecoder } = await import('meshoptimizer/decoder');
      await MeshoptDecoder.ready;
      this.registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
    }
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
