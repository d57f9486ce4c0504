// FBX says nothing of colour spaces, and FBXLoader takes every material's colour for sRGB. Blender's are linear.
import { Color } from 'three';
import type { Surface } from '../surfaces.ts';

/** The header names the program that wrote the file within this many bytes. */
const HEADER_BYTES = 4096;
/** Sinew writes its colours as Blender does. */
const LINEAR_CREATOR = /Creator.{1,5}(Blender|Sinew)/s;

/** Undoes the loader's conversion where the file needed none. */
export function inItsColourSpace(surface: Surface, file: ArrayBuffer): Surface {
  const header = new TextDecoder('latin1').decode(file.slice(0, HEADER_BYTES));
  if (!LINEAR_CREATOR.test(header)) return surface;
  return { ...surface, colour: new Color().fromArray(surface.colour).convertLinearToSRGB().toArray() };
}
