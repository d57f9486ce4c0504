import type { Core } from '../engine/core.ts';
import { pointAt } from '../engine/layout.ts';
import { type Rig, nameOf } from '../engine/rig.ts';
import type { Body, Point } from '../engine/types.ts';
import type { PackedRig } from './link-schema.ts';

export function packRig(
  { skeleton, anatomy, labels }: Omit<Rig, 'keys'>,
  round = (metres: number) => metres,
): PackedRig {
  return {
    frame: anatomy.upright,
    joints: skeleton.parents.map((parent, j) => [
      nameOf(labels, j),
      parent,
      pointAt(skeleton.positions, j).map(round) as Point,
    ]),
    anatomy: { body: anatomy.body, roles: anatomy.roles },
  };
}

export function unpackRig(
  core: Core,
  { frame, joints, anatomy: stored }: PackedRig,
  mesh?: Body['mesh'],
): Omit<Rig, 'keys'> {
  const { body, labels } = core.emptyCharacter();
  const skeleton = {
    parents: joints.map(([, parent]) => parent),
    positions: new Float64Array(joints.flatMap(([, , position]) => position)),
  };
  const anatomy = stored
    ? core.anatomyOf(skeleton, stored.body, frame, stored.roles)
    : core.readAnatomy(
        { ...body, mesh: mesh ?? body.mesh, skeleton, anatomy: { ...body.anatomy, upright: frame } },
        undefined,
      );
  return { skeleton, anatomy, labels: { ...labels, names: joints.map(([name]) => name) } };
}
