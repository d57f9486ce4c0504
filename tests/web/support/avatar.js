import { VRMLoaderPlugin } from '@pixiv/three-vrm';
import { Texture } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/** Node decodes no images. With the name of the loader's own plug-in for WebP, this takes that one's place too. */
const blankTextures = () => ({ name: 'EXT_texture_webp', loadTexture: async () => new Texture() });

/** What three-vrm makes of a VRM file. */
export async function loadAvatar(bytes) {
  const loader = new GLTFLoader().register(blankTextures).register((parser) => new VRMLoaderPlugin(parser));
  return (await loader.parseAsync(bytes.buffer, '')).userData.vrm;
}
