import { PNG } from 'pngjs';

export const isMagenta = ({ r, g, b }) => r > 100 && b > 100 && g < 0.6 * Math.min(r, b);
export const isShirt = ({ r, g, b }) => g > r + 60 && b > r + 60;
export const isBone = ({ r, g, b }) => r > 225 && g > 170 && b < 90;
/** The heat map's colour for a weight near 1. */
export const isHot = ({ r, g, b }) => r > 110 && r > 2.5 * g && r > 2.5 * b;

/** `corner` is where the picture begins in the window. */
export function pixelsOf(png, corner) {
  const { data, width } = PNG.sync.read(png);
  return Array.from({ length: data.length / 4 }, (_, i) => ({
    r: data[4 * i],
    g: data[4 * i + 1],
    b: data[4 * i + 2],
    x: corner.x + (i % width),
    y: corner.y + Math.floor(i / width),
  }));
}

/** The pixels of `after` that plainly differ from `before`. */
export function changed(before, after) {
  return after.filter(
    ({ r, g, b }, i) => Math.abs(r - before[i].r) + Math.abs(g - before[i].g) + Math.abs(b - before[i].b) > 24,
  );
}

export function boundsOf(pixels) {
  const [xs, ys] = ['x', 'y'].map((axis) => pixels.map((pixel) => pixel[axis]).sort((a, b) => a - b));
  return { left: xs[0], right: xs.at(-1) + 1, top: ys[0], bottom: ys.at(-1) + 1 };
}

/** How alike two shapes are, from 0 to 1, once their bounds have been laid over each other. */
export function likeness(first, second) {
  const [a, b] = [first, second].map((pixels) => {
    const { left, top, bottom } = boundsOf(pixels);
    const cell = (offset) => Math.floor((48 * offset) / (bottom - top));
    return new Set(pixels.map(({ x, y }) => `${cell(x - left)} ${cell(y - top)}`));
  });
  return a.intersection(b).size / a.union(b).size;
}
