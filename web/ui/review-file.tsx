// The script of a saved review page. It has the viewport, and no core.
import { computed, signal } from '@preact/signals';
import { render } from 'preact';
import { Player } from '../project/player.ts';
import { Reviewer } from '../project/reviewer.ts';
import { writeReply } from '../share/reply.ts';
import { PARCEL_ELEMENT, readReview } from '../share/review-page.ts';
import { Review } from './review.tsx';
import styles from './styles/review.css?inline';

async function show(): Promise<void> {
  const { exhibit, playbacks, note, pins, viewpoint, address } = await readReview(
    document.getElementById(PARCEL_ELEMENT)!.textContent,
  );
  const clip = signal(exhibit.clip);
  const playback = computed(() => playbacks[exhibit.clips.findIndex(({ key }) => key === clip.value)]);
  const player = new Player(computed(() => ({ ...exhibit, clip: clip.value, playback: playback.value })));
  player.adopt(viewpoint);
  const showClip = (key: string) => {
    clip.value = key;
    player.look({ rest: false });
    player.seek(0);
  };
  const reviewer = new Reviewer(pins, address ? { address, write: writeReply } : undefined);
  document.title = `${exhibit.name} · Sinew review`;
  render(<Review player={player} note={note} reviewer={reviewer} onClip={showClip} />, document.body);
}

document.head.append(Object.assign(document.createElement('style'), { textContent: styles }));
show().catch(() => {
  render(<p role="alert">This review page is cut off or altered; ask for it again.</p>, document.body);
});
