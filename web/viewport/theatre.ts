import { Box3, FloatType, NeutralToneMapping, Scene, Vector2, Vector3, WebGLRenderTarget, WebGLRenderer } from 'three';
import { type Exhibit, durationOf } from '../engine/preview.ts';
import { type Side, sidesOf } from '../engine/sides.ts';
import type { CameraView } from '../engine/view.ts';
import { CharacterView, type Moment } from './character-view.ts';
import { type Palette, disposePalette, isMetallic, loadPalette } from './materials.ts';
import { Orbit } from './orbit.ts';
import { type Layout, type Pane, panesOf } from './panes.ts';
import { Stage } from './stage.ts';
import { Surroundings } from './surroundings.ts';

/** In CSS pixels, whatever the zoom. */
const JOINT_RADIUS = 4.2;
/** CSS pixels. In a pane smaller than this, joints shrink with the character, which they would otherwise hide. */
const ROOMY_PANE = 600;

/** A moment, and where it is seen from. What the camera leaves out is chosen to suit the character and the pane. */
export interface Shot extends Moment {
  camera: Partial<CameraView>;
}

/** One side of the picture, what draws it, and where. */
export interface Placing {
  side: Side;
  character: CharacterView;
  pane: Pane;
  region: Pane;
}

/** A mesh is known by its positions, which never change in place. */
const meshOf = ({ character }: Exhibit) => character.body.mesh.positions;

/** Draws a character on a canvas, alone or beside another, on one stage and by one camera. It knows nothing of the page. */
export class Theatre {
  readonly orbit = new Orbit();
  /** Of all that were last placed, at bind. */
  readonly bounds = new Box3();
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly stage = new Stage();
  private readonly surroundings = new Surroundings();
  private palettes = new Map<ReturnType<typeof meshOf>, Palette>();
  /** One for each side, unless two sides are of the same exhibit. */
  private characters: CharacterView[] = [];
  private exhibit?: Exhibit;
  private latest?: Exhibit;

  /** Throws if there is no WebGL. */
  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.renderer.toneMapping = NeutralToneMapping;
    this.renderer.shadowMap.enabled = true;
    this.scene.add(this.stage, this.surroundings);
    // three.js uploads all else again by itself, but this was made on the graphics card.
    canvas.addEventListener('webglcontextrestored', () => this.surroundings.forget());
  }

  get lost(): boolean {
    return this.renderer.getContext().isContextLost();
  }

  /** A character with another mesh stays until this one's textures are ready. */
  async open(exhibit: Exhibit): Promise<void> {
    this.latest = exhibit;
    const palettes: typeof this.palettes = new Map();
    for (const one of [exhibit, exhibit.version?.exhibit ?? exhibit]) {
      const known = palettes.get(meshOf(one)) ?? this.palettes.get(meshOf(one));
      palettes.set(meshOf(one), known ?? (await loadPalette(one.character.appearance)));
    }
    const [kept, dropped] = this.latest === exhibit ? [palettes, this.palettes] : [this.palettes, palettes];
    for (const [mesh, palette] of dropped) if (kept.get(mesh) !== palette) disposePalette(palette);
    if (this.latest !== exhibit) return;
    this.palettes = palettes;
    this.exhibit = exhibit;
    const orphan = this.characters.findIndex((one) => !palettes.has(meshOf(one.exhibit)));
    if (orphan >= 0) this.dismiss(orphan);
    // Now and not at the first drawing, so that one that cannot be drawn is reported.
    this.characterFor(0, exhibit);
  }

  /** Nothing until a character is open. */
  place({ view }: Shot, layout: Layout): Placing[] {
    const sides = this.exhibit ? sidesOf(this.exhibit, view) : [];
    const exhibits = [...new Set(sides.map(({ exhibit }) => exhibit))];
    this.dismiss(exhibits.length);
    this.bounds.makeEmpty();
    exhibits.forEach((exhibit, i) => this.bounds.union(this.characterFor(i, exhibit).bounds));
    return panesOf(layout, sides.length).map((place, i) => {
      return { ...place, side: sides[i]!, character: this.characters[exhibits.indexOf(sides[i]!.exhibit)]! };
    });
  }

  /** Poses one side and aims the camera at it. Returns the camera's view in full. */
  arrange({ side, character, pane }: Placing, shot: Shot, layout: Layout): CameraView {
    const camera = this.orbit.aim(shot.camera, this.bounds, pane, layout);
    const roomy = Math.max(Math.min(pane.width, pane.height), ROOMY_PANE);
    // A clip of another length is stretched to the clock, so that the two stay in step.
    const seconds = shot.seconds * (durationOf(side.exhibit) / (durationOf(this.exhibit!) || Infinity));
    const moment = side.foreign ? { view: shot.view, laps: shot.laps, seconds } : shot;
    character.show(moment, (JOINT_RADIUS * camera.span) / roomy);
    const { heat, joint, stain } = shot.view;
    character.skin.dress({ blending: side.blending, heat: heat ? side.exhibit.keys.indexOf(joint ?? '') : -1, stain });
    for (const one of this.characters) one.visible = one === character;
    this.stage.slide(character.walked);
    return camera;
  }

  /** Returns the camera's view in full, if there was anything to draw. */
  draw(shot: Shot, layout: Layout): CameraView | undefined {
    const { renderer, scene } = this;
    const { width, height, ratio } = layout;
    const placings = this.place(shot, layout);
    if (placings.length === 0) return undefined;
    if (!renderer.getSize(new Vector2()).equals(new Vector2(width, height)) || renderer.getPixelRatio() !== ratio)
      renderer.setDrawingBufferSize(width, height, ratio);
    const size = this.bounds.getSize(new Vector3());
    this.stage.fitTo(Math.max(size.y, 0.8 * Math.hypot(0.8 * size.x, size.z)));
    const metallic = this.characters.some(({ exhibit }) => this.palettes.get(meshOf(exhibit))!.some(isMetallic));
    this.surroundings.light(scene, renderer, metallic);

    renderer.setScissorTest(placings.length > 1);
    return placings.map((placing) => {
      const { region } = placing;
      renderer.setScissor(region.x, height - region.y - region.height, region.width, region.height);
      const camera = this.arrange(placing, shot, layout);
      renderer.render(scene, this.orbit.camera);
      return camera;
    })[0];
  }

  /** Four numbers for each pixel, from the bottom row up: the place at bind of the skin there, and its depth or 0. */
  drawPlaces({ side, character }: Placing, { width, height }: Layout, camera = this.orbit.camera): Float32Array {
    const { renderer } = this;
    const target = new WebGLRenderTarget(width, height, { type: FloatType });
    const places = new Float32Array(4 * width * height);
    character.skin.dress({ blending: side.blending, heat: -1, stain: false, places: true });
    character.visible = true;
    character.showOnlySkin(true);
    renderer.setRenderTarget(target);
    renderer.render(character, camera);
    renderer.readRenderTargetPixels(target, 0, 0, width, height, places);
    renderer.setRenderTarget(null);
    target.dispose();
    return places;
  }

  /** Gives the graphics card back too, since a page may have only a few contexts. */
  dispose(): void {
    this.dismiss(0);
    for (const palette of this.palettes.values()) disposePalette(palette);
    this.palettes.clear();
    this.exhibit = this.latest = undefined;
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  private dismiss(fromSlot: number): void {
    for (const character of this.characters.splice(fromSlot)) character.removeFromParent().dispose();
  }

  private characterFor(slot: number, exhibit: Exhibit): CharacterView {
    const standing = this.characters[slot];
    if (standing && meshOf(standing.exhibit) === meshOf(exhibit)) {
      standing.change(exhibit);
      return standing;
    }
    const character = new CharacterView(exhibit, this.palettes.get(meshOf(exhibit))!);
    standing?.removeFromParent().dispose();
    this.scene.add(character);
    return (this.characters[slot] = character);
  }
}
