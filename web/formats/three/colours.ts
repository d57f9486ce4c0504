import { Color, SRGBColorSpace } from 'three';

/** Makes sRGB triples linear, in place, as glTF's vertex colours are. */
export function makeLinear(colours: Float32Array): void {
  const colour = new Color();
  for (let i = 0; i < colours.length; i += 3) {
    colour.setRGB(colours[i]!, colours[i + 1]!, colours[i + 2]!, SRGBColorSpace).toArray(colours, i);
  }
}
