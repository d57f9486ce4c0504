import draco from 'draco3dgltf';
import wasmDataUrl from 'draco3dgltf/draco_decoder_gltf.wasm?inline';

/** The binary travels in this module, so that it is found in the same way under Node and in a page. */
export async function loadDracoDecoder(): Promise<draco.DecoderModule> {
  return draco.createDecoderModule({ wasmBinary: await (await fetch(wasmDataUrl)).arrayBuffer() });
}
