import { computed, signal } from '@preact/signals';
import { numberedApart, stemsInFolder } from '../cast/names.ts';
import type { Entry } from '../cast/sheet.tsx';
import type { Verdict } from '../cast/verdict.ts';
import { SinewError, messageOf } from '../engine/errors.ts';
import type { Stage } from '../engine/progress.ts';
import type { Source } from '../engine/recipe.ts';
import { BUNDLE_LIMITS, inputsAmong } from '../formats/bundle.ts';
import type { Candidate } from '../worker/cast-tasks.ts';
import type { Call, WorkerClient } from '../worker/client.ts';
import { newId } from './ids.ts';
import type { OpenDocument } from './project.ts';
import { type Kept, Scratch } from './scratch.ts';
import { BLANK_SIDECAR } from './sidecar.ts';

/** What it takes to open a character in the editor, or to write its file. */
export type Rigged = Pick<OpenDocument, 'work' | 'sidecar'>;

/** A file of the cast. It is waiting until it has one of `rigged`, `motion` and `failure`. */
export interface Member extends Entry {
  /** That of its document in the editor, too. */
  identity: string;
  candidate: Candidate;
  rigged?: Kept<Rigged>;
  motion?: Kept<Source>;
  mended?: boolean;
  /** The user has left it out of the ZIP. */
  excluded?: boolean;
}

export interface Activity {
  subject: string;
  stage: Stage | 'writing';
  /** Of all that there is to do, from 0 to 1. */
  fraction: number;
}

export const isWaiting = ({ rigged, motion, failure }: Member) => !rigged && !motion && !failure;

export function causeOf(error: unknown): string {
  return error instanceof SinewError ? error.message : `Sinew failed unexpectedly (${messageOf(error)}).`;
}

function memberFor(candidate: Candidate): Member {
  const { file, inner } = candidate;
  return { identity: newId(), candidate, path: inner === undefined ? file.name : `${file.name}/${inner}`, name: '' };
}

function named(members: Member[]): Member[] {
  const names = numberedApart(stemsInFolder(members.map(({ path }) => path)));
  return members.map((member, i) => ({ ...member, name: names[i]! }));
}

/** Many models, rigged one after another by a worker of their own, so that the editor is neither held up nor touched. */
export class Cast {
  readonly members = signal<Member[]>([]);
  readonly activity = signal<Activity | undefined>(undefined);
  /** Of the cast as a whole. */
  readonly problem = signal<string | undefined>(undefined);
  /** Whether it has changed since it was last downloaded. */
  readonly changed = signal(false);
  readonly waiting = computed(() => this.members.value.filter(isWaiting).length);
  readonly scratch = new Scratch();
  /** Settles once every character given to `replace` is in its place. */
  replaced = Promise.resolve();

  private turns: Promise<unknown> = Promise.resolve();
  private pending = 0;
  private batch = new AbortController();

  constructor(private readonly worker: Pick<WorkerClient, 'caller' | 'close'>) {}

  /** `files` are named by their paths. Each model looks for its side files only among them. */
  add(files: File[]): Promise<void> {
    const added = inputsAmong(files).map((file) => memberFor({ file, sideFiles: files }));
    this.problem.value = undefined;
    if (added.length === 0) this.problem.value = 'None of these files is a model or a motion.';
    if (files.length >= BUNDLE_LIMITS.files)
      this.problem.value = `Only the first ${BUNDLE_LIMITS.files} files were taken; drop the others separately.`;
    this.members.value = named([...this.members.value, ...added]);
    return this.resume();
  }

  /** Rigs all that wait. Each has a turn of its own, so that a mended character need not wait for them all. */
  async resume(): Promise<void> {
    const cancelled = this.batch.signal;
    this.pending++;
    while (!cancelled.aborted && this.waiting.value > 0) await this.inTurn(() => this.rigNext(cancelled));
    this.release();
  }

  /** What is finished stays, and the rest waits for `resume`. */
  cancel(): void {
    this.batch.abort();
    this.batch = new AbortController();
  }

  exclude(identity: string, excluded: boolean): void {
    this.update(identity, { excluded });
  }

  /** Puts a character from the editor in the place of a member's. It cannot be cancelled. */
  replace(identity: string, rigged: Rigged, mended: boolean): void {
    this.replaced = this.inTurn(async () => {
      const before = this.members.value.find((member) => member.identity === identity)!;
      this.activity.value = { subject: before.name, stage: 'animating', fraction: this.shareDone() };
      const call = this.worker.caller(new AbortController().signal);
      const verdict = await call('appraise', rigged.work).then(
        (made) => this.spilled(made),
        (error: unknown) => ({
          ...before.verdict!,
          doubts: [`The picture is out of date. ${causeOf(error)}`],
          gravity: 1,
        }),
      );
      this.update(identity, { rigged: await this.scratch.keep(rigged), verdict, mended });
      before.rigged?.drop();
    });
  }

  /** Runs a task that `cancel` stops, once the worker is free. */
  withWorker<Value>(task: (call: Call, cancelled: AbortSignal) => Promise<Value>): Promise<Value> {
    const cancelled = this.batch.signal;
    return this.inTurn(() => task(this.worker.caller(cancelled), cancelled));
  }

  async discard(): Promise<void> {
    this.cancel();
    await this.turns;
    this.scratch.empty();
  }

  private inTurn<Value>(task: () => Promise<Value>): Promise<Value> {
    this.pending++;
    const done = this.turns.then(task).finally(() => this.release());
    this.turns = Promise.allSettled([done]).then(() => undefined);
    return done;
  }

  /** A worker's memory never shrinks, so it is let go whenever there is nothing for it to do. */
  private release(): void {
    if (--this.pending > 0) return;
    this.activity.value = undefined;
    this.worker.close();
  }

  private shareDone(): number {
    return 1 - this.waiting.value / this.members.value.length;
  }

  private async rigNext(cancelled: AbortSignal): Promise<void> {
    const member = this.members.value.find(isWaiting);
    if (!member || cancelled.aborted) return;
    const { identity, candidate, path } = member;
    const show = (stage: Stage) => {
      const { subject, stage: shown } = this.activity.value ?? {};
      if (subject !== path || shown !== stage)
        this.activity.value = { subject: path, stage, fraction: this.shareDone() };
    };
    const others = () => this.members.value.filter((other) => other.identity !== identity);
    show('reading');
    try {
      const made = await this.worker.caller(cancelled, show)('audition', candidate);
      if ('inners' in made) {
        this.members.value = named([...others(), ...made.inners.map((inner) => memberFor({ ...candidate, inner }))]);
      } else if ('motion' in made) {
        this.update(identity, { motion: await this.scratch.keep(made.motion) });
      } else {
        const rigged = await this.scratch.keep({ work: made.work, sidecar: BLANK_SIDECAR });
        this.update(identity, { rigged, verdict: await this.spilled(made.verdict) });
      }
    } catch (error) {
      // It may have been cancelled for taking too long, so it goes to the back.
      if (error === cancelled.reason) this.members.value = [...others(), member];
      else this.update(identity, { failure: causeOf(error) });
    }
  }

  private async spilled({ portrait, ...verdict }: Verdict): Promise<Verdict> {
    return { ...verdict, portrait: { ...portrait, png: await this.scratch.spill(portrait.png) } };
  }

  private update(identity: string, change: Partial<Member>): void {
    this.members.value = this.members.value.map((one) => (one.identity === identity ? { ...one, ...change } : one));
    this.changed.value = true;
  }
}
