import { useEffect } from 'preact/hooks';
import type { CameraView } from '../../engine/view.ts';
import { CAMERAS, type Player } from '../../project/player.ts';

/** One line of the list of shortcuts. */
export interface Shortcut {
  shown: string[];
  does: string;
  /** By the key's name in lower case, after "Ctrl " or "Ctrl Shift ". Command counts as Ctrl. */
  keys: Record<string, () => unknown>;
}

const TURN_DEGREES = 15;
const ZOOM_STEP = 1.25;

function nameOf({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  // Some layouts type brackets with Ctrl and Alt together.
  const command = (ctrlKey || metaKey) && !altKey;
  return `${command ? 'Ctrl ' : ''}${command && shiftKey ? 'Shift ' : ''}${key.toLowerCase()}`;
}

/** Whether the control that has the focus has its own use for the key. */
function isTaken({ target, key, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  const within = (selector: string) => target instanceof Element && !!target.closest(selector);
  if (within('dialog[open], textarea, input:not([type=range], [type=checkbox])')) return true;
  if (key.startsWith('Arrow')) return altKey || within('input, select');
  if (key === ' ') return within('button, summary, select, [type=checkbox]');
  return within('select') && !ctrlKey && !metaKey;
}

export function useShortcuts(shortcuts: Shortcut[]): void {
  useEffect(() => {
    const actions = new Map(shortcuts.flatMap(({ keys }) => Object.entries(keys)));
    const listener = (event: KeyboardEvent) => {
      const act = isTaken(event) ? undefined : actions.get(nameOf(event));
      if (act) event.preventDefault();
      act?.();
    };
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, [shortcuts]);
}

/** `drawn` gives the camera in full, as it was last drawn. */
export function viewingShortcuts(player: Player, drawn: () => CameraView | undefined): Shortcut[] {
  const step = (frames: number) => () => player.step(frames);
  const aim = (name: keyof typeof CAMERAS) => () => (player.camera.value = CAMERAS[name]);
  const nudge = (right: number, up: number, zoom: number) => () => {
    const last = drawn();
    if (!last) return;
    const camera = { ...last, ...player.camera.value };
    const pitch = Math.min(Math.max(camera.pitch + up * TURN_DEGREES, -89), 89);
    player.camera.value = {
      ...camera,
      yaw: camera.yaw + right * TURN_DEGREES,
      pitch,
      span: camera.span * ZOOM_STEP ** -zoom,
    };
  };
  const flip = (what: 'rest' | 'skeleton') => () => player.look({ [what]: !player.view.value[what] });
  const turns = {
    arrowleft: nudge(-1, 0, 0),
    arrowright: nudge(1, 0, 0),
    arrowup: nudge(0, 1, 0),
    arrowdown: nudge(0, -1, 0),
  };
  return [
    { shown: ['Space'], does: 'Play or pause', keys: { ' ': () => player.togglePlaying() } },
    { shown: [',', '.'], does: 'Step a frame back or on', keys: { ',': step(-1), '.': step(1) } },
    { shown: ['R'], does: 'Show the rest pose, or the clip', keys: { r: flip('rest') } },
    { shown: ['B'], does: 'Show or hide the bones', keys: { b: flip('skeleton') } },
    { shown: ['F', 'S', 'D'], does: 'Front, side or 3D view', keys: { f: aim('Front'), s: aim('Side'), d: aim('3D') } },
    { shown: ['←', '→', '↑', '↓'], does: 'Turn the camera', keys: turns },
    { shown: ['+', '−'], does: 'Zoom', keys: { '+': nudge(0, 0, 1), '=': nudge(0, 0, 1), '-': nudge(0, 0, -1) } },
  ];
}
