import { effect } from '@preact/signals';
import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../engine/errors.ts';
import type { Player } from '../project/player.ts';
import type { OpenDocument, Project } from '../project/project.ts';
import { Viewport } from '../viewport/viewport.ts';

export function ViewportCanvas({ project, player }: { project: Project; player: Player }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const shownViewport = useRef<Viewport>(null);
  const [shown, setShown] = useState<OpenDocument>();
  const [hasWebGl, setHasWebGl] = useState(true);

  useEffect(() => {
    let viewport: Viewport;
    try {
      viewport = new Viewport(canvas.current!);
    } catch {
      setHasWebGl(false);
      return undefined;
    }
    shownViewport.current = viewport;
    const stopOpening = project.document.subscribe((document) => {
      if (!document) return;
      viewport.open(document.preview).then(
        () => document === project.document.value && setShown(document),
        (error: unknown) => (project.problem.value = `${document.name} cannot be drawn (${messageOf(error)}).`),
      );
    });
    const stopShowing = effect(() => {
      const { seconds, laps, skeleton, blending } = player;
      viewport.show({
        seconds: seconds.value,
        laps: laps.value,
        skeleton: skeleton.value,
        blending: blending.value,
      });
    });
    return () => {
      stopOpening();
      stopShowing();
    };
  }, [project, player]);

  if (!hasWebGl)
    return (
      <p class="no-preview">This browser has no WebGL, so there is no preview. Rigging and downloads still work.</p>
    );
  return (
    <canvas
      ref={canvas}
      role="img"
      aria-label={shown ? `Preview of ${shown.name}` : 'Empty preview'}
      aria-busy={shown !== project.document.value || !!project.job.value}
      class={project.picking.value && 'picking'}
      onClick={({ offsetX, offsetY }) => {
        const onPick = project.picking.value;
        const vertex = onPick && shownViewport.current?.vertexAt(offsetX, offsetY);
        if (vertex !== undefined) onPick?.(vertex);
      }}
    />
  );
}
