// The sheet of a cast. It has no state and needs no script, so that it can also be written out as markup.
import type { ComponentChildren } from 'preact';
import { counted } from '../engine/summary.ts';
import type { Verdict } from './verdict.ts';

/** One file of a cast. With no verdict and no failure, it is yet to be rigged. */
export interface Entry {
  /** Of the file as it was given. */
  path: string;
  /** Of what is made of it. */
  name: string;
  verdict?: Verdict;
  failure?: string;
}

export interface SheetProps<Item extends Entry> {
  entries: Item[];
  addressOf: (png: Blob) => string;
  /** What goes at the foot of a character's tile. */
  actionsOf?: (entry: Item) => ComponentChildren;
}

/** A longer list would push the characters off the screen, so it begins folded. */
const FAILURES_UNFOLDED = 4;

/** Such as "12 rigged, 3 to check, 1 failed". */
export function tallyOf(entries: Entry[]): string {
  const count = (has: (entry: Entry) => unknown) => entries.filter(has).length;
  const [doubtful, failed] = [count(({ verdict }) => verdict?.gravity), count(({ failure }) => failure)];
  const tallies = [
    `${count(({ verdict }) => verdict)} rigged`,
    doubtful && `${doubtful} to check`,
    failed && `${failed} failed`,
  ];
  return tallies.filter(Boolean).join(', ');
}

/** What gives an entry's path without the folders that all of them are in. */
export function shortPaths(entries: Entry[]): (entry: Entry) => string {
  const [first = [], ...others] = entries.map(({ path }) => path.split(/[/\\]/));
  const shared = first.findIndex(
    (step, i) => i === first.length - 1 || others.some((steps) => steps[i] !== step || i === steps.length - 1),
  );
  return ({ path }) => path.split(/[/\\]/).slice(shared).join('/');
}

interface TileProps<Item extends Entry> extends Omit<SheetProps<Item>, 'entries'> {
  entry: Item;
  path: string;
}

function Tile<Item extends Entry>({ entry, path, addressOf, actionsOf }: TileProps<Item>) {
  const { portrait, facts, doubts, notes } = entry.verdict!;
  return (
    <li class="card tile">
      <img
        src={addressOf(portrait.png)}
        alt={`${entry.name} in motion`}
        loading="lazy"
        style={`animation-duration: ${portrait.seconds.toFixed(3)}s`}
      />
      <div class="about">
        <h3>{entry.name}</h3>
        <small>{path}</small>
        <small class="facts">{facts}</small>
        {doubts.map((doubt, i) => (
          <p class="doubt" key={i}>
            {doubt}
          </p>
        ))}
        {notes.length > 0 && (
          <details>
            <summary>{counted(notes.length, 'note')}</summary>
            {notes.map((note, i) => (
              <p key={i}>{note}</p>
            ))}
          </details>
        )}
      </div>
      {actionsOf?.(entry)}
    </li>
  );
}

function Failures({ entries }: { entries: Entry[] }) {
  if (entries.length === 0) return null;
  return (
    <details class="card failures" open={entries.length <= FAILURES_UNFOLDED}>
      <summary>{counted(entries.length, 'file')} failed</summary>
      <ul>
        {entries.map(({ path, failure }, i) => (
          <li key={i}>
            <strong>{path}</strong> {failure}
          </li>
        ))}
      </ul>
    </details>
  );
}

/** The style sheet sees to it: this reverses whatever the viewer prefers. */
export function MotionSwitch() {
  return (
    <label class="motion-switch">
      <input type="checkbox" />
      <span class="unless-still">Pause</span>
      <span class="if-still">Play</span>
    </label>
  );
}

export function Sheet<Item extends Entry>({ entries, ...tile }: SheetProps<Item>) {
  const rigged = entries.filter(({ verdict }) => verdict).sort((a, b) => b.verdict!.gravity - a.verdict!.gravity);
  const pathOf = shortPaths(entries);
  const groups = {
    'To check': rigged.filter(({ verdict }) => verdict!.gravity > 0),
    'No doubts': rigged.filter(({ verdict }) => verdict!.gravity === 0),
  };
  return (
    <>
      <Failures
        entries={entries.filter(({ failure }) => failure).map((entry) => ({ ...entry, path: pathOf(entry) }))}
      />
      {Object.entries(groups).map(
        ([title, group]) =>
          group.length > 0 && (
            <section key={title} aria-label={title}>
              <h2>
                {title}{' '}
                <small>
                  {group.length}
                  {group.some(({ verdict }) => verdict!.portrait.marks > 0) &&
                    ' · A dot marks a joint that the fit is unsure of'}
                </small>
              </h2>
              <ul class="tiles">
                {group.map((entry) => (
                  <Tile key={entry.name} entry={entry} path={pathOf(entry)} {...tile} />
                ))}
              </ul>
            </section>
          ),
      )}
    </>
  );
}
