// A character's clips: those that its motions came to, put through the recipe's edits in turn.
import { missingClip } from './chosen-clips.ts';
import { type ClipEdit, changedClip, checkClipName } from './clip-edits.ts';
import type { Core } from './core.ts';
import { SinewError } from './errors.ts';
import { type Descent, NO_DESCENT, descentAfter } from './kept-keys.ts';
import { OWN_MOTION, type Recipe, motionIdOf } from './recipe.ts';
import { type Rig, freeName, jointsKeyed, jointsNamed } from './rig.ts';
import type { EditedClips, KeyedClip, Performance, Work } from './work.ts';

function keyed(performances: Performance[]): KeyedClip[] {
  return [...new Set(performances.map(({ id }) => id))].flatMap((id) =>
    performances
      .flatMap((performance) => (performance.id === id ? performance.clips : []))
      .map((clip, i) => ({ clip, key: `${id}/${i}` })),
  );
}

function descentOf({ key, descent }: KeyedClip): Descent {
  return descent ?? (motionIdOf(key) === OWN_MOTION ? { ...NO_DESCENT, clip: Number(key.split('/')[1]) } : NO_DESCENT);
}

/** The oldest keep their names, and a later one may get a number. */
function withFreeNames(list: KeyedClip[]): KeyedClip[] {
  const ids = [...new Set(list.map(({ key }) => motionIdOf(key)))].reverse();
  const names = new Map<KeyedClip, string>();
  const taken = new Set<string>();
  for (const id of ids) {
    for (const entry of list.filter(({ key }) => motionIdOf(key) === id)) {
      names.set(entry, id === OWN_MOTION ? entry.clip.name : freeName(entry.clip.name, taken));
      taken.add(names.get(entry)!);
    }
  }
  return list.map((entry) => ({ ...entry, clip: { ...entry.clip, name: names.get(entry)! } }));
}

export class ClipList {
  /** If nobody attends, clips and joints are known by name, and an edit that cannot be made is refused. */
  constructor(
    private readonly core: Core,
    private readonly rig: Rig,
    private readonly unattended = false,
  ) {}

  /** The latest come first, so that a viewer plays them. `last` is earlier work on the same skeleton and weights. */
  of(performances: Performance[], { clipEdits = [], removedClips }: Recipe, last?: Work) {
    const edited = clipEdits.length > 0 ? this.edited(performances, clipEdits, last) : undefined;
    const shown = withFreeNames((edited?.list ?? keyed(performances)).filter(({ key }) => !removedClips.includes(key)));
    return {
      edited,
      clips: shown.map(({ clip }) => clip),
      clipKeys: shown.map(({ key }) => key),
      descents: shown.map(descentOf),
    };
  }

  private edited(performances: Performance[], edits: ClipEdit[], last: Work | undefined): EditedClips {
    const done = last?.recipe.clipEdits ?? [];
    const goesOn =
      last?.edited &&
      done.every((edit, step) => edit === edits[step]) &&
      last.performances.every((performance) => performances.includes(performance));
    const fresh = keyed(performances.filter((performance) => !goesOn || !last.performances.includes(performance)));
    let list = goesOn ? [...fresh, ...last.edited!.list] : this.unattended ? withFreeNames(fresh) : fresh;
    const skipped = goesOn ? [...last.edited!.skipped] : [];
    for (let step = goesOn ? done.length : 0; step < edits.length; step++) {
      try {
        list = this.after(list, edits[step]!);
      } catch (error) {
        if (this.unattended || !(error instanceof SinewError)) throw error;
        skipped.push({ step, code: error.code, message: error.message });
      }
    }
    return { list, skipped };
  }

  private after(before: KeyedClip[], edit: ClipEdit): KeyedClip[] {
    if (before.length === 0) throw new SinewError('unsupported', 'There are no clips to edit.');
    const find = { clip: (other: string) => this.find(before, other).clip, joint: (key: string) => this.joint(key) };
    const other = 'other' in edit ? this.find(before, edit.other) : undefined;
    const targets = edit.clip === undefined ? before.filter((one) => one !== other) : [this.find(before, edit.clip)];
    return targets.reduce((list, target) => {
      const { key, clip: old } = target;
      const at = list.indexOf(target);
      if (edit.kind === 'remove') return list.toSpliced(at, 1);
      if (this.unattended && 'name' in edit) {
        const others = list.filter((one) => one !== target || edit.kind === 'copy').map(({ clip }) => clip.name);
        checkClipName(edit.name, others);
      }
      try {
        const clip = changedClip(this.core, this.rig, old, edit, find);
        const descent = descentAfter(edit, descentOf(target), [old, clip], other && descentOf(other));
        return edit.kind === 'copy'
          ? list.toSpliced(at, 0, { key: edit.as ?? key, clip, descent })
          : list.with(at, { key, clip, descent });
      } catch (error) {
        throw error instanceof SinewError ? new SinewError(error.code, `Clip "${old.name}": ${error.message}`) : error;
      }
    }, before);
  }

  private find(list: KeyedClip[], reference: string): KeyedClip {
    const found = list.find(({ key, clip }) => (this.unattended ? clip.name : key) === reference);
    if (found) return found;
    const names = list.map(({ clip }) => clip.name);
    throw this.unattended
      ? missingClip(reference, names)
      : new SinewError('bad-input', 'A clip that it needs is gone.');
  }

  private joint(key: string): number {
    const [joint, another] = (this.unattended ? jointsNamed : jointsKeyed)(this.rig, key, 'The rig has');
    if (joint === undefined) throw new SinewError('bad-input', `The joint "${key}" is no longer in the skeleton.`);
    if (another !== undefined) throw new SinewError('bad-input', `The rig has several joints named "${key}".`);
    return joint;
  }
}
