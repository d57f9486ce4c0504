// A cast as one ZIP, of which no more than one file is in memory at a time.
import { Uint8ArrayReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { SHEET_FILE, sheetPage } from '../cast/sheet-page.tsx';
import type { Entry } from '../cast/sheet.tsx';
import { GAME_SET } from '../engine/motions.ts';
import type { Motion } from '../engine/recipe.ts';
import type { NameScheme } from '../formats/kinds.ts';
import type { Call } from '../worker/client.ts';
import { type Cast, type Member, causeOf, isWaiting } from './cast.ts';
import type { Scratch } from './scratch.ts';

export const CAST_FORMATS = ['glb', 'fbx', 'vrm', 'nxa'] as const;

export interface ZipChoices {
  format: (typeof CAST_FORMATS)[number];
  skeleton?: NameScheme;
  /** Whether each character is given the game set of motions. */
  game: boolean;
}

export interface Zipped {
  /** There is none if no character could be written. */
  zip?: Blob;
  written: number;
  /** Each thing that could not be done, with the names of those that it was said of. */
  failures: Map<string, string[]>;
  warnings: Map<string, string[]>;
}

/** Whether a file of that format can have an engine's skeleton. */
export const takesSkeleton = (format: ZipChoices['format']) => format === 'glb' || format === 'fbx';

const PIECE_BYTES = 4_000_000;

/** What is written to it goes to disk a piece at a time. */
function spool(scratch: Scratch) {
  const pieces: Blob[] = [];
  let [chunks, size] = [[] as Uint8Array<ArrayBuffer>[], 0];
  const writable = new WritableStream<Uint8Array<ArrayBuffer>>({
    async write(chunk) {
      chunks.push(chunk);
      if ((size += chunk.length) < PIECE_BYTES) return;
      pieces.push(await scratch.spill(new Blob(chunks)));
      [chunks, size] = [[], 0];
    },
  });
  return { writable, whole: () => new Blob([...pieces, ...chunks], { type: 'application/zip' }) };
}

function streamOf(pieces: AsyncIterator<string, void>): ReadableStream<Uint8Array> {
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await pieces.next();
      if (done) controller.close();
      else controller.enqueue(new TextEncoder().encode(value));
    },
  });
}

/** What was chosen for the character in the editor holds, except for what makes the files of a cast alike. */
async function fileOf(call: Call, { rigged }: Member, { format, skeleton }: ZipChoices, motions: Motion[]) {
  const { work, sidecar } = await rigged!.take();
  const alike = { animationOnly: false, ...(skeleton && takesSkeleton(format) && { skeleton }) };
  const options = { ...sidecar.exportOptions, ...alike, splitClips: false };
  return call('fulfil', work, { format, options, motions, withheld: sidecar.withheld });
}

/** It goes on past a character that cannot be written, and gives nothing if it is cancelled. */
export function zipOf(cast: Cast, title: string, choices: ZipChoices): Promise<Zipped | undefined> {
  return cast.withWorker(async (call, cancelled) => {
    const members = cast.members.value.filter(({ excluded }) => !excluded);
    const sources = await Promise.all(members.flatMap(({ motion }) => (motion ? [motion.take()] : [])));
    const motions = [...sources, ...(choices.game ? [GAME_SET] : [])];
    const { writable, whole } = spool(cast.scratch);
    const zip = new ZipWriter(writable, { level: 0, useWebWorkers: false });
    const outcome: Zipped = { written: 0, failures: new Map(), warnings: new Map() };
    const entries: Entry[] = [];
    for (const [index, member] of members.entries()) {
      const { path, verdict } = member;
      const name = `${member.name}.${choices.format}`;
      const tell = (said: Map<string, string[]>, message: string) =>
        said.set(message, [...(said.get(message) ?? []), member.name]);
      if (!verdict) {
        entries.push({ path, name, failure: isWaiting(member) ? 'It was cancelled.' : member.failure });
        continue;
      }
      cast.activity.value = { subject: name, stage: 'writing', fraction: index / members.length };
      const file = await fileOf(call, member, choices, motions).catch(causeOf);
      if (cancelled.aborted) return undefined;
      if (typeof file === 'string') {
        tell(outcome.failures, file);
        entries.push({ path, name, failure: file });
        continue;
      }
      await zip.add(name, new Uint8ArrayReader(file.bytes));
      outcome.written++;
      for (const warning of file.warnings) tell(outcome.warnings, warning);
      entries.push({ path, name, verdict: { ...verdict, notes: [...verdict.notes, ...file.warnings] } });
    }
    if (outcome.written === 0) return outcome;
    await zip.add(SHEET_FILE, streamOf(sheetPage(title, entries)), { zip64: false });
    await zip.close();
    return { ...outcome, zip: whole() };
  });
}
