import type { PlatformIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import wasmDataUrl from 'draco3dgltf/draco_decoder_gltf.wasm?inline';

/** The binary travels in this module, so that it is found in the same way under Node and in a page. */
export async function addDecoder(io: PlatformIO): Promise<void> {
  const decoder = await draco.createDecoderModule({ wasmBinary: await (await fetch(wasmDataUrl)).arrayBuffer() });
  io.registerExtensions([KHRDracoMeshCompression]).registerDependencies({ 'draco3d.decoder': decoder });
}
