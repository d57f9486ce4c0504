import { useSignal } from '@preact/signals';
import type { Subject } from '../viewport/schedule.ts';
import { Choice } from './controls/choice.tsx';
import { More } from './controls/more.tsx';
import { SingleButton } from './controls/single-button.tsx';
import { useStudio } from './studio-context.ts';

const SIZES = (
  [
    [480, 480],
    [720, 720],
    [1280, 720],
    [1920, 1080],
    [720, 1280],
  ] as const
).map(([width, height]) => [{ width, height }, `${width} × ${height}`] as const);
const LOOPS = [[undefined, 'For a few seconds'] as const, ...[1, 2, 4, 8].map((count) => [count, `${count}`] as const)];
const COUNTS = [4, 6, 8, 12, 16].map((count) => [count, `${count} frames`] as const);

const recording = () => import('./recording.ts');

/** Saves a video or a strip of frames of what is on show. */
export function Pictures() {
  const { project, player } = useStudio();
  const [chosen, size, count] = [useSignal<Subject>('clip'), useSignal(SIZES[1]![0]), useSignal(8)];
  const loops = useSignal<number>();
  const hasClip = player.duration.value > 0;
  const subject = hasClip ? chosen.value : 'turntable';
  const subjects = [['clip', 'This clip'] as const, ['turntable', 'A turntable'] as const].slice(hasClip ? 0 : 1);
  const clipLoops = subject === 'clip' ? loops.value : undefined;
  return (
    <More label="Video and frames">
      <Choice label="Picture of" options={subjects} value={subject} onChange={(one) => (chosen.value = one)} />
      <Choice label="Video size" options={SIZES} value={size.value} onChange={(one) => (size.value = one)} />
      {subject === 'clip' && (
        <Choice label="Loops" options={LOOPS} value={loops.value} onChange={(one) => (loops.value = one)} />
      )}
      <Choice label="Strip of" options={COUNTS} value={count.value} onChange={(one) => (count.value = one)} />
      <div class="row">
        <SingleButton onPress={async () => (await recording()).saveVideo(project, subject, size.value, clipLoops)}>
          Save video
        </SingleButton>
        <SingleButton onPress={async () => (await recording()).saveStrip(project, subject, count.value)}>
          Save strip
        </SingleButton>
      </div>
      <small>
        {subject === 'clip'
          ? 'With the camera, speed and view that you have now.'
          : 'One turn, with the view that you have now. Pause to hold a pose.'}
      </small>
    </More>
  );
}
