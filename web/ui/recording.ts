// Turns what the user is looking at into a file of pictures. All that draws and encodes them loads on demand.
import type { Exhibit } from '../engine/preview.ts';
import type { Viewpoint } from '../engine/view.ts';
import { save } from '../project/exporter.ts';
import { frameAt } from '../project/player.ts';
import type { Project } from '../project/project.ts';
import type { OnFrame, Size } from '../viewport/frames.ts';
import { type Subject, stripFrames, videoFrames } from '../viewport/schedule.ts';

type Make = (
  exhibit: Exhibit,
  viewpoint: Viewpoint,
  onFrame: OnFrame,
) => Promise<{ contents: BlobPart; extension: string }>;

async function record({ jobs, player }: Project, subject: Subject, make: Make): Promise<void> {
  const job = { subject: player.exhibit.value?.name ?? '', stage: 'recording' } as const;
  await jobs.run(job, async (_, cancelled) => {
    const [exhibit, viewpoint] = [player.exhibit.value!, { ...player.viewpoint(), camera: player.camera.value }];
    // The picture on the page would take half of a slow graphics card.
    player.playing.value = false;
    try {
      const { contents, extension } = await make(exhibit, viewpoint, (fraction) => {
        cancelled.throwIfAborted();
        jobs.current.value = { ...job, fraction };
      });
      cancelled.throwIfAborted();
      save(contents, `${exhibit.name}-${subject === 'clip' ? exhibit.playback!.name : subject}${extension}`);
    } finally {
      if (viewpoint.playing) player.playing.value = true;
    }
  });
}

export function saveVideo(project: Project, subject: Subject, size: Size, loops?: number): Promise<void> {
  return record(project, subject, async (exhibit, viewpoint, onFrame) => {
    const frames = videoFrames(subject, exhibit, viewpoint, loops);
    return (await import('../viewport/video.ts')).videoOf(exhibit, frames, size, onFrame);
  });
}

export function saveStrip(project: Project, subject: Subject, count: number): Promise<void> {
  return record(project, subject, async (exhibit, viewpoint, onFrame) => {
    const frames = stripFrames(subject, exhibit, viewpoint, count);
    const captions = frames.map(({ seconds, turned = 0 }) =>
      subject === 'clip' ? `F ${frameAt(seconds)} · ${seconds.toFixed(2)} s` : `${Math.round(turned)}°`,
    );
    return (await import('../viewport/strip.ts')).stripOf(exhibit, frames, captions, onFrame);
  });
}
