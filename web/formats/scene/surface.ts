// What the materials of formats older than glTF have in common with its own.

export interface TextureMap {
  /** To an image file. */
  reference: string;
  /** The image, if the model's own file holds it. */
  embedded?: Blob;
  uvSet?: number;
  /** What is done to the coordinates first, with V counted from the bottom: scaled, and then offset. */
  scale?: number[];
  offset?: number[];
  /** The coordinates are rotated too, about a pivot that programs do not agree on. */
  turned?: boolean;
  /** Whether U and V stop at the image's edges, in place of repeating. */
  clamped?: boolean[];
}

/** Programs put both normal maps and height maps where they say `bump`. */
export type MapKind =
  'colour' | 'opacity' | 'normal' | 'bump' | 'emission' | 'occlusion' | 'roughness' | 'glossiness' | 'metalness';

export interface Surface {
  name: string;
  /** Linear red, green and blue, as is `emission`. A map replaces the value that it stands beside. */
  colour: number[];
  opacity: number;
  emission?: number[];
  roughness?: number;
  metalness?: number;
  normalScale?: number;
  maps?: Partial<Record<MapKind, TextureMap>>;
  /** References to images. Any that none of the maps uses is said to be left out. */
  references?: string[];
}

export const PLAIN_GREY = [0.5, 0.5, 0.5];
