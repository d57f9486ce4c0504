import { counted } from '../../engine/summary.ts';
import { BRUSH_RADII } from '../../project/tools.ts';
import { Segments } from '../controls/segments.tsx';
import { Slider } from '../controls/slider.tsx';
import { Toggle } from '../controls/toggle.tsx';
import { useDocument, useStudio } from '../studio-context.ts';

const TOOLS = [
  [undefined, 'Select'],
  ['add', 'Add'],
  ['subtract', 'Subtract'],
  ['smooth', 'Smooth'],
  ['rigid', 'Rigid'],
] as const;

const HINTS = {
  select: "Click the model to see that bone's weights.",
  add: 'Paint to give this bone more. Alt-click picks another.',
  subtract: 'Paint to give this bone less. Alt-click picks another.',
  smooth: 'Paint to even out the weights of all bones.',
  rigid: 'Click a loose part, and it moves with this bone alone.',
};

export function Brushes() {
  const { project, player, tools } = useStudio();
  const { work, preview } = useDocument();
  const { recipe, rig } = work;
  const { mirrorsPaint: mirrored, radius, strength } = tools;
  const [brush, joint] = [tools.brush.value, rig.keys[player.joint.value]];
  const locked = recipe.locked.filter((key) => rig.keys.includes(key));
  const lock = (on: boolean) =>
    void project.mark({ locked: on ? [...locked, joint!] : locked.filter((key) => key !== joint) });
  return (
    <>
      <Segments
        label="Tool"
        options={TOOLS.filter(([tool]) => tool !== 'rigid' || preview.hasLooseParts)}
        value={brush}
        onChange={(tool) => (tool ? tools.takeUp(tool) : tools.putDown())}
      />
      <p>{HINTS[joint === undefined ? 'select' : (brush ?? 'select')]}</p>
      {brush && brush !== 'rigid' && (
        <>
          <Slider
            label="Size"
            range={BRUSH_RADII}
            value={radius.value}
            shown={`${radius.value} px`}
            onSlide={(value) => (radius.value = value)}
          />
          <Slider
            label="Strength"
            range={[0.05, 1]}
            step={0.05}
            value={strength.value}
            shown={`${Math.round(100 * strength.value)}%`}
            onSlide={(value) => (strength.value = value)}
          />
        </>
      )}
      <div class="toggles">
        {joint !== undefined && <Toggle label="Lock this bone" on={locked.includes(joint)} onChange={lock} />}
        {brush && brush !== 'rigid' && (
          <Toggle label="Mirrored" on={mirrored.value} onChange={(on) => (mirrored.value = on)} />
        )}
      </div>
      {(locked.length > 0 || recipe.strokes.length > 0) && (
        <div class="row">
          {recipe.strokes.length > 0 && (
            <button onClick={() => void project.edit({ kind: 'clear-paint' })}>
              Clear {counted(recipe.strokes.length, 'stroke')}
            </button>
          )}
          {locked.length > 0 && (
            <button onClick={() => void project.mark({ locked: [] })}>Unlock {counted(locked.length, 'bone')}</button>
          )}
        </div>
      )}
    </>
  );
}
