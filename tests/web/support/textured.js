// The figure, with textures that vertex colours could not stand for, or that a link could not keep.
import { PNG } from 'pngjs';
import { documentOf, figureGeometry, io, plainPng } from './models.js';

/** Magenta and white, in 32 bands each way round. */
export function stripedPng(side) {
  const png = new PNG({ width: side, height: side });
  png.data.fill(255);
  for (let at = 0; at < side * side; at++) if (Math.floor((32 * (at % side)) / side) % 2) png.data[4 * at + 1] = 0;
  return new Uint8Array(PNG.sync.write(png, { filterType: 2 }));
}

export function texturedGlb(png, geometry = figureGeometry()) {
  const { document, primitive } = documentOf(geometry);
  const texture = document.createTexture().setMimeType('image/png').setImage(png);
  primitive.setMaterial(document.createMaterial().setMetallicFactor(0).setBaseColorTexture(texture));
  return io.writeBinary(document);
}

/** Magenta, with every triangle a UV island of its own, as a scan's may be. */
export function shatteredGlb() {
  const geometry = figureGeometry(2).toNonIndexed();
  const { uv } = geometry.attributes;
  uv.array = uv.array.map((_, i) => Math.abs(Math.sin(i)));
  return texturedGlb(plainPng(255, 0, 255), geometry.setIndex([...Array(uv.count).keys()]));
}
