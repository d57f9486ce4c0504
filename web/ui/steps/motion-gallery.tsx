import { useEffect, useRef, useState } from 'preact/hooks';
import { MOTION_TAGS } from '../../engine/choices.ts';
import type { Flipbook } from '../../engine/flipbook.ts';
import { counted } from '../../engine/summary.ts';
import type { Shelved } from '../../project/shelf.ts';
import { capitalised } from '../controls/choice.tsx';
import { SingleButton } from '../controls/single-button.tsx';
import { useDocument, useStudio } from '../studio-context.ts';

/** A long clip is shown faster. */
const LONGEST_SHOWING_SECONDS = 3;

/** Whether every word of the search is somewhere among the texts. */
function matches(search: string, texts: readonly string[]): boolean {
  const all = texts.join(' ').toLowerCase();
  return search
    .toLowerCase()
    .split(/[\s-]+/)
    .every((word) => all.includes(word));
}

interface TileProps {
  name: string;
  title?: string;
  flipbook: Flipbook | undefined;
  onPress: () => unknown;
}

/** Its picture moves while it is pointed at or has the focus. */
function Tile({ name, title, flipbook, onPress }: TileProps) {
  const [lively, setLively] = useState(false);
  const [turned, setTurned] = useState(0);
  useEffect(() => {
    setTurned(0);
    if (!lively || !flipbook?.seconds || matchMedia('(prefers-reduced-motion: reduce)').matches) return undefined;
    const milliseconds = (1000 * Math.min(flipbook.seconds, LONGEST_SHOWING_SECONDS)) / flipbook.pages.length;
    const timer = setInterval(() => setTurned((pages) => pages + 1), milliseconds);
    return () => clearInterval(timer);
  }, [lively, flipbook]);
  const page = flipbook?.pages[(flipbook.cover + turned) % flipbook.pages.length];
  const [wake, still] = [() => setLively(true), () => setLively(false)];
  return (
    <SingleButton {...{ title, onPress }} onPointerEnter={wake} onPointerLeave={still} onFocus={wake} onBlur={still}>
      <svg viewBox="0 0 100 100" aria-hidden="true">
        <path d={page?.bones} />
        <path d={page?.head} stroke-width={14} />
      </svg>
      <span>{name}</span>
    </SingleButton>
  );
}

function BuiltIn({ motion }: { motion: string }) {
  const { project, opener, thumbnails } = useStudio();
  const item = useRef<HTMLLIElement>(null);
  const [inSight, setInSight] = useState(false);
  const flipbook = thumbnails.flipbooks.value[motion];
  useEffect(() => {
    const observer = new IntersectionObserver((changes) => setInSight(changes.at(-1)!.isIntersecting));
    observer.observe(item.current!);
    return () => observer.disconnect();
  }, []);
  useEffect(
    () => (inSight && !flipbook ? thumbnails.want(motion) : undefined),
    [inSight, flipbook, motion, thumbnails],
  );
  const add = () => project.edit({ kind: 'add-motion', motion, options: opener.motionOptions.value });
  return (
    <li ref={item}>
      <Tile name={capitalised(motion)} flipbook={flipbook} onPress={add} />
    </li>
  );
}

function FromShelf({ item }: { item: Shelved }) {
  const { opener, shelf } = useStudio();
  const forget = () => confirm(`Take ${item.name} off the shelf? Clips that were added stay.`) && shelf.remove(item);
  return (
    <li class="shelved">
      <Tile
        name={item.name}
        title={`${item.name}, with ${counted(item.clips.length, 'clip')}`}
        flipbook={item.flipbook}
        onPress={() => opener.addShelved(item)}
      />
      <SingleButton class="forget" aria-label={`Take ${item.name} off the shelf`} onPress={forget}>
        ×
      </SingleButton>
    </li>
  );
}

/** The files on the shelf, and the motions that can be generated for this body. A press adds one. */
export function MotionGallery() {
  const { shelf } = useStudio();
  const { repertoire } = useDocument().work;
  const [search, setSearch] = useState('');
  useEffect(() => void shelf.relist(), [shelf]);
  const tags: Partial<Record<string, readonly string[]>> = MOTION_TAGS;
  const builtIn = repertoire.filter((motion) => matches(search, [motion, ...(tags[motion] ?? [])]));
  const shelved = shelf.items.value.filter(({ name, clips }) => matches(search, [name, 'shelf file', ...clips]));
  return (
    <>
      <input
        type="search"
        aria-label="Search motions"
        placeholder="Search motions to add"
        value={search}
        onInput={({ currentTarget }) => setSearch(currentTarget.value)}
      />
      <div class="gallery">
        {shelved.length > 0 && (
          <>
            <small>On your shelf</small>
            <ul aria-label="Shelf">
              {shelved.map((item) => (
                <FromShelf key={item.id} item={item} />
              ))}
            </ul>
            {builtIn.length > 0 && <small>Made for this body</small>}
          </>
        )}
        <ul aria-label="Motions">
          {builtIn.map((motion) => (
            <BuiltIn key={motion} motion={motion} />
          ))}
        </ul>
        {builtIn.length + shelved.length === 0 && <p role="status">No motion for this body matches that.</p>}
      </div>
      {shelf.refused.value && <p class="warning">This browser would not keep motion files on the shelf.</p>}
    </>
  );
}
