// Draws triangles with no graphics card, which Node does not have.
import { PAINT_WIDTH, type PaintedPart } from './paints.ts';

/** Each way in a pixel. */
const SAMPLES = 2;
/** Towards the light, which is above the viewer's left shoulder. */
const LIGHT = [-0.36, -0.56, 0.746] as const;
const [AMBIENT, DIRECT] = [0.46, 0.56];
/** Fewer shades make a much smaller PNG. */
const SHADE_STEP = 6;

/** A square picture. Places in it are in pixels from its top left corner, with z towards the viewer. */
export class Raster {
  private readonly side: number;
  private readonly depths: Float32Array;
  private readonly colours: Uint8ClampedArray;

  constructor(private readonly pixels: number) {
    this.side = SAMPLES * pixels;
    this.depths = new Float32Array(this.side ** 2).fill(-Infinity);
    this.colours = new Uint8ClampedArray(3 * this.side ** 2);
  }

  /** `places` has all of the character's vertices. Both sides of a triangle are lit alike. */
  drawPart(places: Float64Array, { firstVertex, indices, paint, texture, leastAlpha }: PaintedPart): void {
    const { side, depths, colours } = this;
    const { width, height, data: texels } = texture;
    const along = (vertex: number, axis: number) => SAMPLES * places[3 * (firstVertex + vertex) + axis]! - 0.5;
    for (let corner = 0; corner < indices.length; corner += 3) {
      const a = indices[corner]!,
        b = indices[corner + 1]!,
        c = indices[corner + 2]!;
      const ax = along(a, 0),
        ay = along(a, 1),
        az = along(a, 2);
      const bx = along(b, 0) - ax,
        by = along(b, 1) - ay,
        bz = along(b, 2) - az;
      const cx = along(c, 0) - ax,
        cy = along(c, 1) - ay,
        cz = along(c, 2) - az;
      const left = Math.max(Math.ceil(ax + Math.min(0, bx, cx)), 0);
      const right = Math.min(ax + Math.max(0, bx, cx), side - 1);
      const top = Math.max(Math.ceil(ay + Math.min(0, by, cy)), 0);
      const bottom = Math.min(ay + Math.max(0, by, cy), side - 1);
      const area = bx * cy - by * cx;
      if (left > right || top > bottom || area === 0) continue;

      const nx = by * cz - bz * cy,
        ny = bz * cx - bx * cz;
      const facing = (nx * LIGHT[0] + ny * LIGHT[1] + area * LIGHT[2]) / Math.sqrt(nx * nx + ny * ny + area * area);
      const light = AMBIENT + DIRECT * Math.max(Math.sign(area) * facing, 0);
      for (let y = top; y <= bottom; y++) {
        for (let x = left; x <= right; x++) {
          const ofB = ((x - ax) * cy - (y - ay) * cx) / area;
          const ofC = ((y - ay) * bx - (x - ax) * by) / area;
          const depth = az + ofB * bz + ofC * cz;
          const sample = y * side + x;
          if (ofB < 0 || ofC < 0 || ofB + ofC > 1 || depth <= depths[sample]!) continue;
          const texel =
            4 *
            (wrapped(mixed(paint, 1, a, b, c, ofB, ofC), height) * width +
              wrapped(mixed(paint, 0, a, b, c, ofB, ofC), width));
          if (texels[texel + 3]! < leastAlpha) continue;
          depths[sample] = depth;
          for (let channel = 0; channel < 3; channel++)
            colours[3 * sample + channel] =
              light * texels[texel + channel]! * mixed(paint, 2 + channel, a, b, c, ofB, ofC);
        }
      }
    }
  }

  /** Over all that has been drawn. */
  drawDot(centreX: number, centreY: number, radius: number, colour: readonly number[]): void {
    const span = (centre: number) =>
      [Math.max(Math.floor(SAMPLES * (centre - radius)), 0), Math.min(SAMPLES * (centre + radius), this.side)] as const;
    const [[left, right], [top, bottom]] = [span(centreX), span(centreY)];
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        if (Math.hypot((x + 0.5) / SAMPLES - centreX, (y + 0.5) / SAMPLES - centreY) > radius) continue;
        this.depths[y * this.side + x] = Infinity;
        this.colours.set(colour, 3 * (y * this.side + x));
      }
    }
  }

  /** Writes the picture as red, green, blue and alpha to bytes that are zero, and begins a blank one. */
  takeInto(out: Uint8ClampedArray): void {
    const { pixels, side, depths, colours } = this;
    const sums = new Float32Array(4 * pixels ** 2);
    for (let sample = 0; sample < depths.length; sample++) {
      if (depths[sample] === -Infinity) continue;
      const at = 4 * (Math.floor(sample / side / SAMPLES) * pixels + Math.floor((sample % side) / SAMPLES));
      for (let channel = 0; channel < 3; channel++) sums[at + channel]! += colours[3 * sample + channel]!;
      sums[at + 3]!++;
    }
    for (let at = 0; at < sums.length; at += 4) {
      const covered = sums[at + 3]!;
      if (covered === 0) continue;
      for (let channel = 0; channel < 3; channel++)
        out[at + channel] = SHADE_STEP * Math.round(sums[at + channel]! / covered / SHADE_STEP);
      out[at + 3] = (255 * covered) / SAMPLES ** 2;
    }
    depths.fill(-Infinity);
  }
}

/** One member of the paint, at the point of triangle a, b, c that has those shares of b and c. */
function mixed(paint: Float32Array, member: number, a: number, b: number, c: number, ofB: number, ofC: number): number {
  const first = paint[PAINT_WIDTH * a + member]!;
  return first + ofB * (paint[PAINT_WIDTH * b + member]! - first) + ofC * (paint[PAINT_WIDTH * c + member]! - first);
}

function wrapped(coordinate: number, count: number): number {
  return Math.min(Math.floor((coordinate - Math.floor(coordinate)) * count), count - 1);
}
