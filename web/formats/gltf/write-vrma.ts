// VRM Animation 1.0: a GLB of human bones that rest in a T, with keys for their rotations and for the hips' place.
import type { GLTF } from '@gltf-transform/core';
import type { Core } from '../../engine/core.ts';
import type { Character } from '../../engine/types.ts';
import { type Written, warnOf } from '../model.ts';
import { GlbBuilder, withoutEmptyLists } from './glb-builder.ts';

const EXTENSION = 'VRMC_vrm_animation';

/** For a character that `core.asAvatarMotion` has given, whose first joint is its hips. */
export function writeVrma(core: Core, { body: { skeleton, anatomy }, labels, clips }: Character): Written {
  const glb = new GlbBuilder();
  const bones = core
    .humanBonesOf({ skeleton, anatomy })
    .map(({ name, joint }) => ({ name: name[0]!.toLowerCase() + name.slice(1), joint }));
  const rest = core.restNodes(skeleton, labels.axes);
  const nodes = rest.map(({ translations }, node): GLTF.INode =>
    withoutEmptyLists({
      name: bones.find(({ joint }) => joint === node)?.name,
      translation: [...translations],
      children: skeleton.parents.flatMap((parent, child) => (parent === node ? [child] : [])),
    }),
  );
  const animations = clips.map((clip): GLTF.IAnimation => {
    const input = glb.addAccessor(new Float32Array(clip.times), 1, { bounded: true });
    const tracks = core.nodeTracks(skeleton, labels.axes, clip);
    const keyed = [
      { node: 0, path: 'translation' as const, values: tracks[0]!.translations },
      ...tracks.map(({ rotations }, node) => ({ node, path: 'rotation' as const, values: rotations })),
    ].filter(({ values }) => values.length > 0);
    return {
      name: clip.name,
      channels: keyed.map(({ node, path }, sampler) => ({ sampler, target: { node, path } })),
      samplers: keyed.map(({ values }) => ({
        input,
        output: glb.addAccessor(new Float32Array(values), values.length / clip.times.length),
      })),
    };
  });
  const humanBones = Object.fromEntries(bones.map(({ name, joint }) => [name, { node: joint }]));
  const bytes = glb.finish({
    asset: { version: '2.0', generator: 'Sinew' },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes,
    animations,
    extensionsUsed: [EXTENSION],
    extensions: { [EXTENSION]: { specVersion: '1.0', humanoid: { humanBones } } },
  });
  const message = 'A VRMA player need play only the first clip; write a file for each to be sure of the others.';
  return { bytes, warnings: warnOf(clips.length - 1, 'first-clip-only', message) };
}
