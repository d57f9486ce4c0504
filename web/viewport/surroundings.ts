import { AmbientLight, PMREMGenerator, type Scene, type Texture, type WebGLRenderer } from 'three';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';

const ROOM_INTENSITY = 0.45;

/**
 * The light from all around. Metal is black without a room to reflect, but filtering one takes seconds where there is no
 * graphics card, so all else gets an even light that is about as bright.
 */
export class Surroundings extends AmbientLight {
  private room?: Texture;

  light(scene: Scene, renderer: WebGLRenderer, metallic: boolean): void {
    if (metallic)
      this.room ??= new PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0.04, 0.1, 100, { size: 32 }).texture;
    scene.environment = metallic ? this.room! : null;
    scene.environmentIntensity = ROOM_INTENSITY;
    this.intensity = metallic ? 0 : Math.PI * ROOM_INTENSITY;
  }

  forget(): void {
    this.room = undefined;
  }
}
