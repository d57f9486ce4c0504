// A COLLADA material, as far as its common profile goes.
import { linearOf } from '../scene/colours.ts';
import { PLAIN_GREY, type Surface, type TextureMap } from '../scene/surface.ts';
import { pathOfUri } from '../side-files.ts';
import {
  type Collada,
  type Element,
  allIn,
  attributeOf,
  childOf,
  childrenOf,
  contentOf,
  numbersIn,
} from './collada.ts';
import type { Primitive } from './read-geometry.ts';

const SHADINGS = ['phong', 'blinn', 'lambert', 'constant'];

function colourIn(slot: Element | undefined): number[] | undefined {
  const numbers = numbersIn(childOf(slot, 'color'));
  return numbers.length >= 3 ? [...linearOf(numbers.subarray(0, 3))] : undefined;
}

/** Exporters disagree on which end of the scale is clear, and none means a part that cannot be seen. */
function opacityOf(shading: Element | undefined): number {
  const slot = childOf(shading, 'transparent');
  const [red = 1, , , alpha = 1] = numbersIn(childOf(slot, 'color'));
  const [factor = 1] = numbersIn(childOf(shading, 'transparency', 'float'));
  const mode = attributeOf(slot, 'opaque');
  const amount = factor * (mode.startsWith('RGB') ? red : alpha);
  return (mode.endsWith('ZERO') ? 1 - amount : amount) || 1;
}

/** A texture names a sampler, which names a surface, which names an image. Exporters skip any of those steps. */
function imageOf(collada: Collada, effect: Element, texture: Element) {
  const parameter = (sid: string) => allIn(effect, 'newparam').find((one) => attributeOf(one, 'sid') === sid);
  const named = attributeOf(texture, 'texture');
  const sampler = childOf(parameter(named), 'sampler2D');
  const source = contentOf(childOf(sampler, 'source'));
  const id = contentOf(childOf(parameter(source), 'surface', 'init_from')) || source || named;
  return { sampler, id, image: collada.instanced(childOf(sampler, 'instance_image')) ?? collada.find('image', id) };
}

function mapOf(collada: Collada, effect: Element, texture: Element, uvSetOf: (name: string) => number): TextureMap {
  const { sampler, id, image } = imageOf(collada, effect, texture);
  const hex = contentOf(childOf(image, 'init_from', 'hex') ?? childOf(image, 'data'));
  const bytes = Uint8Array.from(hex.match(/\w\w/g) ?? [], (pair) => parseInt(pair, 16));
  const extra = (name: string, otherwise: number) => numbersIn(allIn(texture, name)[0])[0] ?? otherwise;
  return {
    reference: (!hex && pathOfUri(contentOf(childOf(image, 'init_from')))) || id,
    embedded: hex ? new Blob([bytes]) : undefined,
    uvSet: uvSetOf(attributeOf(texture, 'texcoord')),
    scale: [extra('repeatU', 1), extra('repeatV', 1)],
    offset: [extra('offsetU', 0), extra('offsetV', 0)],
    turned: extra('rotateUV', 0) !== 0,
    clamped: ['wrap_s', 'wrap_t'].map((name) => contentOf(childOf(sampler, name)) === 'CLAMP'),
  };
}

/** That which an instance of a mesh binds to one of its primitives. */
export function surfaceOf(
  collada: Collada,
  instance: Element,
  { material: symbol, sets }: Primitive,
): Surface | undefined {
  const bindings = allIn(instance, 'instance_material');
  // MakeHuman binds one material to a mesh, and leaves its primitives without the symbol for it.
  const binding = bindings.find((one) => attributeOf(one, 'symbol') === symbol || (!symbol && bindings.length === 1));
  const material = collada.find('material', binding ? attributeOf(binding, 'target') : symbol);
  const effect = collada.instanced(childOf(material, 'instance_effect'));
  if (!effect) return undefined;
  const uvSetOf = (name: string) => {
    const input = childrenOf(binding, 'bind_vertex_input').find((one) => attributeOf(one, 'semantic') === name);
    return Math.max(sets.indexOf(attributeOf(input, 'input_set')), 0);
  };
  const mapIn = (slot: Element | undefined) => {
    const texture = childOf(slot, 'texture');
    return texture && mapOf(collada, effect, texture, uvSetOf);
  };
  const [shading] = childrenOf(childOf(effect, 'profile_COMMON', 'technique'), ...SHADINGS);
  // An unlit surface has no colour but what it emits.
  const isUnlit = shading?.tagName === 'constant';
  const [diffuse, emission] = [
    childOf(shading, isUnlit ? 'emission' : 'diffuse'),
    isUnlit ? undefined : childOf(shading, 'emission'),
  ];
  const mapNamed = (name: string) => allIn(effect, name).map(mapIn).find(Boolean);
  return {
    name: attributeOf(material, 'name') || attributeOf(material, 'id'),
    colour: colourIn(diffuse) ?? PLAIN_GREY,
    opacity: opacityOf(shading),
    emission: colourIn(emission),
    maps: {
      colour: mapIn(diffuse),
      opacity: mapIn(childOf(shading, 'transparent')),
      emission: mapIn(emission),
      normal: mapNamed('normal'),
      bump: mapNamed('bump'),
    },
    references: allIn(effect, 'texture').map((texture) => mapOf(collada, effect, texture, uvSetOf).reference),
  };
}
