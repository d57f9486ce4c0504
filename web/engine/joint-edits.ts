import type { Core } from './core.ts';
import { SinewError } from './errors.ts';
import { pointAt } from './layout.ts';
import { type JointChange, type JointKey, type Recipe, rounded } from './recipe.ts';
import { freeName, jointsIn, rigOf } from './rig.ts';
import { withDefaults } from './choices.ts';
import type { Point, Role, Skeleton } from './types.ts';
import type { Work } from './work.ts';

export type JointEdit = { joint: JointKey; mirrored: boolean } & (
  | {
      kind: 'move-joint';
      to: Point;
      /** The line along which `to` was seen, if the joint is to be centred in the flesh there. */
      sight?: Point;
      /** Metres from that line that are still under the pointer. */
      slack?: number;
      neighboursFollow: boolean;
    }
  | { kind: 'unpin-joint' }
  /** Beyond the joint, as its child, or halfway along the bone that leads to it. */
  | { kind: 'add-joint'; place: 'beyond' | 'before' }
  | { kind: 'remove-joint' }
  | { kind: 'rename-joint'; name: string }
  | { kind: 'set-role'; role: Role }
  | { kind: 'reparent-joint'; parent: JointKey | null }
);

/** Of the bone that leads to a joint, for a child that is added beyond it. */
const NEW_BONE_SHARE = 0.6;
/** Metres. A joint at its parent's place, or a root, has no bone to go by. */
const NEW_BONE_RISE = 0.1;

/** Turns one edit of a skeleton into changes to its recipe. */
export class JointEditor {
  private readonly keys: JointKey[];
  private readonly skeleton: Skeleton;
  private changes: JointChange[];

  constructor(
    private readonly core: Core,
    private readonly work: Work,
  ) {
    ({ keys: this.keys, skeleton: this.skeleton } = work.rig);
    this.changes = work.recipe.joints;
  }

  apply(edit: JointEdit): Recipe {
    const joint = this.keys.indexOf(edit.joint);
    if (joint < 0) throw new SinewError('bad-input', 'That joint is no longer in the skeleton.');
    const partners = edit.mirrored ? this.core.mirrorPartners(this.skeleton, this.work.rig.anatomy.upright) : [];
    const joints = [...new Set([joint, partners[joint] ?? -1])].filter((one) => one >= 0);
    switch (edit.kind) {
      case 'move-joint':
        this.move(joints, edit);
        break;
      case 'unpin-joint':
        for (const one of joints) this.unpin(this.keys[one]!);
        break;
      case 'add-joint':
        // The chosen side comes last, so that its new joint is the one to be selected.
        for (const one of joints.toReversed()) this.add(one, edit.place);
        break;
      case 'remove-joint':
        for (const one of joints) this.change({ key: this.keys[one]!, removed: true });
        break;
      case 'rename-joint':
        this.rename(joint, edit.name.trim());
        break;
      case 'set-role':
        this.setRole(joints, edit.role);
        break;
      case 'reparent-joint':
        this.reparent(joints, edit.parent, partners);
    }
    return { ...this.work.recipe, joints: this.changes };
  }

  private change(change: JointChange): void {
    const at = this.changes.findIndex(({ key }) => key === change.key);
    this.changes = at < 0 ? [...this.changes, change] : this.changes.with(at, { ...this.changes[at], ...change });
  }

  private move(joints: number[], edit: JointEdit & { kind: 'move-joint' }): void {
    const { to, sight, slack = 0, mirrored, neighboursFollow } = edit;
    const { core, skeleton } = this;
    const { mesh, anatomy } = this.work.character.body;
    const joint = joints[0]!;
    const { resolution } = withDefaults(core.defaultBindOptions(), {
      resolution: this.work.recipe.binding?.resolution,
    });
    const target = sight ? core.centredInFlesh(mesh, resolution, skeleton, joint, to, sight, slack) : to;
    let positions = skeleton.positions.slice();
    if (mirrored) positions = core.movedInMirror(skeleton, anatomy.upright, joint, target);
    else positions.set(target, 3 * joint);
    if (neighboursFollow) positions = this.refitted(joints, positions);

    this.keys.forEach((key, j) => {
      const [before, after] = [skeleton.positions, positions].map((all) => pointAt(all, j).map(rounded) as Point);
      if (joints.includes(j)) this.change({ key, position: after, pinned: true });
      else if (before!.some((value, axis) => value !== after![axis])) this.change({ key, position: after });
    });
  }

  private refitted(moved: number[], positions: Skeleton['positions']): Skeleton['positions'] {
    const earlier = this.changes.filter(({ pinned }) => pinned).map(({ key }) => key);
    const pins = [...jointsIn(this.work.rig, earlier), ...moved]
      .filter((joint) => joint >= 0)
      .map((joint) => ({ joint, position: pointAt(positions, joint) }));
    return this.core.withPins(this.work.character.body.mesh, this.skeleton, pins).positions;
  }

  /** A joint that the model came with goes back to where it was. */
  private unpin(key: JointKey): void {
    const cameWithIt = rigOf(this.work.base.character).keys.includes(key);
    this.changes = this.changes.map((change) => {
      if (change.key !== key) return change;
      const unpinned = { ...change };
      delete unpinned.pinned;
      if (cameWithIt) delete unpinned.position;
      return unpinned;
    });
  }

  private add(joint: number, place: 'beyond' | 'before'): void {
    const { labels } = this.work.rig;
    const parent = this.skeleton.parents[joint]!;
    const own = pointAt(this.skeleton.positions, joint);
    const above = parent < 0 ? own : pointAt(this.skeleton.positions, parent);
    const share = place === 'beyond' ? NEW_BONE_SHARE : -0.5;
    const position = own.map((value, axis) => rounded(value + share * (value - above[axis]!))) as Point;
    if (own.join() === above.join()) position[1] = rounded(own[1] + NEW_BONE_RISE);

    const used = [...rigOf(this.work.base.character).keys, ...labels.names, ...this.changes.map(({ key }) => key)];
    const key = freeName(`${labels.names[joint] ?? 'Joint'}${place === 'beyond' ? 'Tip' : 'Base'}`, new Set(used));
    this.change({ key, name: key, parent: this.keys[place === 'beyond' ? joint : parent] ?? null, position });
    if (place === 'before') this.change({ key: this.keys[joint]!, parent: key });
  }

  private rename(joint: number, name: string): void {
    if (name === '') throw new SinewError('bad-input', 'A joint needs a name.');
    if (this.work.rig.labels.names.some((other, j) => other === name && j !== joint))
      throw new SinewError('bad-input', `Another joint is already named "${name}".`);
    this.change({ key: this.keys[joint]!, name });
  }

  /** The latest correction wins, so it goes last. */
  private setRole([joint, twin]: number[], role: Role): void {
    const opposite = role.replace(/^left|^right/, (side) => (side === 'left' ? 'right' : 'left')) as Role;
    for (const [key, given] of [[this.keys[joint!], role] as const, [this.keys[twin ?? -1], opposite] as const]) {
      if (key === undefined) continue;
      const earlier = this.changes.find((change) => change.key === key);
      this.changes = [...this.changes.filter((change) => change !== earlier), { ...earlier, key, role: given }];
    }
  }

  private reparent([joint, twin]: number[], parent: JointKey | null, partners: number[]): void {
    this.change({ key: this.keys[joint!]!, parent });
    const image = parent === null ? null : this.keys[partners[this.keys.indexOf(parent)] ?? -1];
    if (twin !== undefined && image !== undefined && image !== this.keys[joint!])
      this.change({ key: this.keys[twin]!, parent: image });
  }
}
