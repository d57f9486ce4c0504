// What glTF has no place for rides in `extras`, where other programs ignore it: the soft tissue and the body type in the
// scene's, and each joint's role in its node's, so that it stays with the joint if another program renumbers them.
import type { Node, Scene } from '@gltf-transform/core';
import * as v from 'valibot';
import { AXES, BODY_TYPES, ROLES } from '../../engine/choices.ts';
import { SinewError } from '../../engine/errors.ts';
import type { Anchor, Character, Role } from '../../engine/types.ts';
import type { Contents } from '../model.ts';

const VERSION = 1;

type Extras = Partial<Record<'sinew', { version: number; anchors: Anchor[]; anatomy?: unknown }>>;

const axis = v.picklist(AXES);
const upright = v.object({ up: axis, forward: axis, yaw: v.optional(v.number()) });
const ANATOMY = v.object({ body: v.picklist(BODY_TYPES), upright });
const JOINT = v.object({ sinew: v.object({ role: v.picklist(ROLES) }) });

export function sceneExtras({ anchors, body: { skeleton, anatomy } }: Character): Extras | undefined {
  const described = skeleton.parents.length > 0 ? { body: anatomy.body, upright: anatomy.upright } : undefined;
  return described || anchors.length > 0 ? { sinew: { version: VERSION, anchors, anatomy: described } } : undefined;
}

export function jointExtras(role: Role = 'none'): v.InferOutput<typeof JOINT> | undefined {
  return role === 'none' ? undefined : { sinew: { role } };
}

function storedIn(scene: Scene | undefined): Extras['sinew'] {
  const stored = (scene?.getExtras() as Extras | undefined)?.sinew;
  if (stored && stored.version > VERSION) {
    throw new SinewError('too-new', "The GLB's soft tissue was written by a newer Sinew; update Sinew.");
  }
  return stored;
}

export function storedAnchors(scene: Scene | undefined): Anchor[] {
  return storedIn(scene)?.anchors ?? [];
}

export function storedAnatomy(scene: Scene | undefined, joints: Node[]): Contents['stated'] {
  const stored = storedIn(scene)?.anatomy;
  if (!v.is(ANATOMY, stored)) return undefined;
  const roles = joints
    .map((joint) => joint.getExtras())
    .map((extras) => (v.is(JOINT, extras) ? extras.sinew.role : 'none'));
  return { ...stored, roles };
}
