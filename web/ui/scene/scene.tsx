import { type ReadonlySignal, effect, useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { messageOf } from '../../engine/errors.ts';
import type { Exhibit } from '../../engine/preview.ts';
import type { Player } from '../../project/player.ts';
import type { Moment } from '../../viewport/character-view.ts';
import { Viewport } from '../../viewport/viewport.ts';
import { Legends } from './legends.tsx';
import { Marks } from './marks.tsx';
import { PaneLabels } from './pane-labels.tsx';
import { ShortcutList } from './shortcut-list.tsx';
import { type Shortcut, useShortcuts, viewingShortcuts } from './shortcuts.ts';
import { Transport } from './transport.tsx';
import { ViewBar } from './view-bar.tsx';

const NO_WEBGL =
  'This browser has no WebGL 2, so nothing can be drawn; turning on its hardware acceleration may help. Rigging and downloads work without it.';
const CONTEXT_LOST = 'The browser has taken the graphics card away for a moment. Your work is safe.';

/** What edits the character through the canvas. */
export interface ScenePointer {
  held: ReadonlySignal<Moment['held']>;
  markers: ReadonlySignal<Moment['markers']>;
  attach(canvas: HTMLCanvasElement, viewport: Viewport, until: AbortSignal): void;
}

interface SceneProps {
  player: Player;
  busy?: ReadonlySignal<boolean>;
  pointer?: ScenePointer;
  /** Besides those for looking. */
  shortcuts?: Shortcut[];
  /** These begin the top bar. */
  tools?: ComponentChildren;
  /** These float over the foot of the picture. */
  children?: ComponentChildren;
}

function useViewport({ player, pointer }: SceneProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const clearing = useRef<HTMLDivElement>(null);
  const viewport = useRef<Viewport>(null);
  const shown = useSignal<Exhibit>();
  const trouble = useSignal<string>();

  useEffect(() => {
    const element = canvas.current!;
    try {
      viewport.current = new Viewport(element, clearing.current!, (camera) => (player.camera.value = camera));
    } catch {
      trouble.value = NO_WEBGL;
      return player.exhibit.subscribe((exhibit) => (shown.value = exhibit));
    }
    const drawn = viewport.current;
    const life = new AbortController();
    element.addEventListener('webglcontextlost', () => (trouble.value = CONTEXT_LOST), life);
    element.addEventListener('webglcontextrestored', () => (trouble.value = undefined), life);
    pointer?.attach(element, drawn, life.signal);

    const stopOpening = player.exhibit.subscribe((exhibit) => {
      if (!exhibit) return;
      if (trouble.peek() !== CONTEXT_LOST) trouble.value = undefined;
      void drawn
        .open(exhibit)
        .catch((error: unknown) => (trouble.value = `${exhibit.name} cannot be drawn (${messageOf(error)}).`))
        .then(() => exhibit === player.exhibit.peek() && (shown.value = exhibit));
    });
    const stopShowing = effect(() => {
      const { view, camera, seconds, laps } = player;
      const [held, markers] = [pointer?.held.value, pointer?.markers.value];
      drawn.show({ view: view.value, camera: camera.value, seconds: seconds.value, laps: laps.value, held, markers });
    });
    return () => {
      stopOpening();
      stopShowing();
      life.abort();
      drawn.dispose();
    };
  }, [player, pointer, shown, trouble]);
  return { canvas, clearing, viewport, shown: shown.value, trouble: trouble.value };
}

/** The character, filling the window, and the controls for looking at it. */
export function Scene(props: SceneProps) {
  const { player, busy, tools, children } = props;
  const { canvas, clearing, viewport, shown, trouble } = useViewport(props);
  const list = useRef<HTMLDialogElement>(null);
  const showList = () => list.current!.showModal();
  const shortcuts = [
    ...(props.shortcuts ?? []),
    ...viewingShortcuts(player, () => viewport.current?.cameraView),
    { shown: ['?'], does: 'List the shortcuts', keys: { '?': showList } },
  ];
  useShortcuts(shortcuts);
  return (
    <main class="scene">
      <canvas
        ref={canvas}
        role="img"
        aria-label={shown ? `Preview of ${shown.name}` : 'Empty preview'}
        aria-busy={shown !== player.exhibit.value || !!busy?.value}
      />
      <Marks player={player} viewport={viewport} shown={shown} clearing={clearing} />
      <div class="top">
        {tools}
        <ViewBar player={player} onKeys={showList} />
      </div>
      <div class="clearing" ref={clearing}>
        <PaneLabels player={player} />
        {trouble && (
          <p class="card trouble" role="alert">
            {trouble}
          </p>
        )}
        <div class="floating">
          {children}
          <Legends player={player} />
        </div>
      </div>
      <Transport player={player} />
      <ShortcutList dialog={list} shortcuts={shortcuts} />
    </main>
  );
}
