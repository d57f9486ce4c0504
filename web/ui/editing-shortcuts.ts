import type { Studio } from '../project/studio.ts';
import { BRUSH_RADII, STEPS } from '../project/tools.ts';
import type { Pointer } from './gestures/pointer.ts';
import type { Shortcut } from './scene/shortcuts.ts';

const BRUSH_STEP = 1.25;

export function editingShortcuts({ project, player, tools, exporter }: Studio, pointer: Pointer): Shortcut[] {
  const resize = (factor: number) => () => {
    tools.radius.value = Math.round(Math.min(Math.max(factor * tools.radius.value, BRUSH_RADII[0]), BRUSH_RADII[1]));
  };
  const select = (offset: number) => () => {
    const keys = player.exhibit.value?.keys ?? [];
    player.look({ joint: keys.at((player.joint.value + offset) % keys.length) });
  };
  const remove = () => {
    const { joint } = player.view.value;
    if (tools.step.value === 'Skeleton' && player.joint.value >= 0)
      void project.edit({ kind: 'remove-joint', joint: joint!, mirrored: tools.mirrorsJoints.value });
  };
  const mirror = () => {
    const mirrored = tools.step.value === 'Weights' ? tools.mirrorsPaint : tools.mirrorsJoints;
    mirrored.value = !mirrored.value;
  };
  const redo = () => void project.travel('redo');
  return [
    {
      shown: [`1 … ${STEPS.length}`],
      does: 'Open a step',
      keys: Object.fromEntries(STEPS.map((step, i) => [i + 1, () => tools.open(step)])),
    },
    { shown: ['Ctrl Z'], does: 'Undo', keys: { 'Ctrl z': () => void project.travel('undo') } },
    { shown: ['Ctrl Y'], does: 'Redo', keys: { 'Ctrl y': redo, 'Ctrl Shift z': redo } },
    { shown: ['P', 'N'], does: 'Select the previous or next joint', keys: { p: select(-1), n: select(1) } },
    { shown: ['Delete'], does: 'Delete the joint, in Skeleton', keys: { delete: remove, backspace: remove } },
    { shown: ['M'], does: 'Mirror joint edits or painting, or stop', keys: { m: mirror } },
    { shown: ['[', ']'], does: 'Resize the brush', keys: { '[': resize(1 / BRUSH_STEP), ']': resize(BRUSH_STEP) } },
    { shown: ['L'], does: 'Copy a link', keys: { l: () => void exporter.copyLink() } },
    { shown: ['Esc'], does: 'Abandon a drag, or put the tool down', keys: { escape: () => pointer.escape() } },
  ];
}
