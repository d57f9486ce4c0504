// What glTF has no place for rides in `extras`, where other programs ignore it: the soft tissue, the springs and the
// body type in the scene's. Each joint's role, and the number that the springs know it by, are in its node's, so that they
// stay with the joint if another program renumbers them.
import type { Node, Scene } from '@gltf-transform/core';
import * as v from 'valibot';
import { AXES, BODY_TYPES, ROLES } from '../../engine/choices.ts';
import { SinewError } from '../../engine/errors.ts';
import type { Anchor, Character, Role, Springs } from '../../engine/types.ts';
import type { Contents } from '../model.ts';

const VERSION = 1;

type Extras = Partial<Record<'sinew', { version: number; anchors: Anchor[]; anatomy?: unknown; springs?: unknown }>>;

const axis = v.picklist(AXES);
const upright = v.object({ up: axis, forward: axis, yaw: v.optional(v.number()) });
const ANATOMY = v.object({ body: v.picklist(BODY_TYPES), upright });
const JOINT = v.object({ sinew: v.object({ role: v.optional(v.picklist(ROLES)), joint: v.optional(v.number()) }) });

const [number, point] = [v.number(), v.tuple([v.number(), v.number(), v.number()])];
const spring = v.object({ joint: number, frequency: number, damping: number, gravity: number, radius: number });
const SPRINGS = v.object({
  chains: v.array(
    v.object({ name: v.string(), joints: v.array(spring), tip: point, colliders: v.array(number), sag: point }),
  ),
  colliders: v.array(v.object({ joint: number, from: point, to: point, radius: number })),
});

export function sceneExtras({ anchors, springs, body: { skeleton, anatomy } }: Character): Extras | undefined {
  const described = skeleton.parents.length > 0 ? { body: anatomy.body, upright: anatomy.upright } : undefined;
  const sinew = { version: VERSION, anchors, anatomy: described, ...(springs.chains.length > 0 && { springs }) };
  return described || anchors.length > 0 ? { sinew } : undefined;
}

export function jointExtras(role: Role = 'none', joint?: number): v.InferOutput<typeof JOINT> | undefined {
  return role === 'none' && joint === undefined ? undefined : { sinew: { role, joint } };
}

function storedOn(joint: Node): v.InferOutput<typeof JOINT>['sinew'] {
  const extras = joint.getExtras();
  return v.is(JOINT, extras) ? extras.sinew : {};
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
  return { ...stored, roles: joints.map((joint) => storedOn(joint).role ?? 'none') };
}

/** A chain or a collider that has lost a joint to another program is left out. */
export function storedSprings(scene: Scene | null, joints: Node[]): Springs {
  const stored = storedIn(scene ?? undefined)?.springs;
  if (!v.is(SPRINGS, stored)) return { chains: [], colliders: [] };
  const places = new Map(joints.map((node, place) => [storedOn(node).joint, place]));
  const isLeft = ({ joint }: { joint: number }) => places.has(joint);
  const renumbered = <Item extends { joint: number }>(item: Item) => ({ ...item, joint: places.get(item.joint)! });
  const colliders = stored.colliders.filter(isLeft);
  const chains = stored.chains
    .filter((chain) => chain.joints.every(isLeft))
    .map((chain) => ({
      ...chain,
      joints: chain.joints.map(renumbered),
      colliders: chain.colliders
        .map((index) => colliders.indexOf(stored.colliders[index]!))
        .filter((index) => index >= 0),
    }));
  return { chains, colliders: colliders.map(renumbered) };
}
