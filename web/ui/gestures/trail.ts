import type { Vector2, Vector3 } from 'three';
import type { Probe } from '../../viewport/probe.ts';

/** In brush radii. */
const DAB_SPACING = 0.35;

/** The places on the skin, at bind, that a brush has been dragged over. */
export class Trail {
  private constructor(
    private readonly probe: Probe,
    private readonly last: Vector2,
    private readonly spacing: number,
    private readonly places: Vector3[],
    /** In metres. */
    readonly radius: number,
  ) {}

  /** Nothing, if it begins off the skin. The brush's radius is in CSS pixels. */
  static from(probe: Probe, start: Vector2, pixels: number): Trail | undefined {
    const first = probe.skinAt(start);
    return (
      first && new Trail(probe, start.clone(), DAB_SPACING * pixels, [first.atBind], pixels * first.metresPerPixel)
    );
  }

  /** Tells whether it has grown. */
  extendTo(point: Vector2): boolean {
    const { last, spacing, places } = this;
    const count = places.length;
    while (last.distanceTo(point) >= spacing) {
      const skin = this.probe.skinAt(last.add(point.clone().sub(last).setLength(spacing)));
      if (skin) places.push(skin.atBind);
    }
    return places.length > count;
  }

  dabs(): number[] {
    return this.places.flatMap((place) => place.toArray());
  }
}
