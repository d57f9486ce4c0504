// The clip edits that need more than a press. Each is a small form, which makes one step.
import type { ComponentChildren, ComponentType } from 'preact';
import { useState } from 'preact/hooks';
import {
  type ClipChange,
  DEFAULT_FADE_SECONDS,
  FADE_RANGE,
  HAND_SHAPES,
  SPEED_RANGE,
} from '../../engine/clip-edits.ts';
import { nameOf } from '../../engine/rig.ts';
import type { Point } from '../../engine/types.ts';
import { FRAMES_PER_SECOND, frameAt } from '../../project/player.ts';
import { Choice, named } from '../controls/choice.tsx';
import { NumberField, PointFields } from '../controls/number-field.tsx';
import { SingleButton } from '../controls/single-button.tsx';
import { Toggle } from '../controls/toggle.tsx';
import { useDocument, useStudio } from '../studio-context.ts';
import { JointChoice } from './joint-choice.tsx';

export interface FormProps {
  apply: (change: ClipChange) => void;
}

function Form({
  change,
  apply,
  children,
}: FormProps & { change: ClipChange | undefined; children: ComponentChildren }) {
  return (
    <div class="stack form">
      {children}
      <SingleButton class="primary" disabled={!change} onPress={() => apply(change!)}>
        Apply
      </SingleButton>
    </div>
  );
}

/** For a field that cannot be left empty. */
function useNumber(first: number) {
  const [value, set] = useState(first);
  return { value, onChange: (to: number | undefined) => set(to!) };
}

function useOtherClip() {
  const { work, preview } = useDocument();
  const options = work.character.clips.map(({ name }, i) => [work.clipKeys[i]!, name] as const);
  const [value, onChange] = useState(work.clipKeys.find((key) => key !== preview.clip) ?? preview.clip!);
  return { options, value, onChange };
}

function Trim({ apply }: FormProps) {
  const { player } = useStudio();
  const last = frameAt(player.duration.value);
  const [from, to] = [useNumber(0), useNumber(last)];
  const end = to.value < last ? to.value / FRAMES_PER_SECOND : undefined;
  const start = Math.min(from.value / FRAMES_PER_SECOND, player.duration.value);
  const field = (label: string, frame: typeof from) => (
    <div class="row">
      <NumberField label={label} range={[0, last]} {...frame} />
      <button
        class="snug"
        aria-label={`${label}: the one on show`}
        onClick={() => frame.onChange(frameAt(player.seconds.value))}
      >
        This one
      </button>
    </div>
  );
  return (
    <Form apply={apply} change={{ kind: 'trim', from: start, to: end }}>
      {field('First frame', from)}
      {field('Last frame', to)}
    </Form>
  );
}

function Speed({ apply }: FormProps) {
  const factor = useNumber(1.5);
  return (
    <Form apply={apply} change={{ kind: 'speed', factor: factor.value }}>
      <NumberField label="Times as fast" range={SPEED_RANGE} step="any" {...factor} />
    </Form>
  );
}

function Heading({ apply }: FormProps) {
  const degrees = useNumber(0);
  const [kind, setKind] = useState<'heading' | 'turn'>('heading');
  const starts = [['heading', 'Straight ahead'] as const, ['turn', 'Its present heading'] as const];
  return (
    <Form apply={apply} change={{ kind, degrees: degrees.value }}>
      <NumberField label="Degrees left" range={[-360, 360]} step="any" {...degrees} />
      <Choice label="Of" options={starts} value={kind} onChange={setKind} />
    </Form>
  );
}

function Loop({ apply }: FormProps) {
  const [cut, setCut] = useState(true);
  const { work, preview } = useDocument();
  if (work.character.clips[work.clipKeys.indexOf(preview.clip!)]?.loops) return <p>This clip loops already.</p>;
  return (
    <Form apply={apply} change={{ kind: 'loop', whole: !cut }}>
      <Toggle label="Cut it where its ends match best" on={cut} onChange={setCut} />
    </Form>
  );
}

function Fade({ apply }: FormProps) {
  const [other, seconds] = [useOtherClip(), useNumber(DEFAULT_FADE_SECONDS)];
  return (
    <Form apply={apply} change={{ kind: 'fade', other: other.value, seconds: seconds.value }}>
      <Choice label="Into" {...other} />
      <NumberField label="Seconds" range={FADE_RANGE} step="any" {...seconds} />
    </Form>
  );
}

function Layer({ apply }: FormProps) {
  const other = useOtherClip();
  const [joint, setJoint] = useState<string>();
  const { keys, labels, anatomy } = useDocument().work.rig;
  const usual = [undefined, anatomy.body === 'humanoid' ? 'The upper body' : 'The neck and head'] as const;
  const parts = [usual, ...keys.map((key, j) => [key, `${nameOf(labels, j)} and beyond`] as const)];
  return (
    <Form apply={apply} change={{ kind: 'layer', other: other.value, joint }}>
      <Choice label="Take" options={parts} value={joint} onChange={setJoint} />
      <Choice label="From" {...other} />
    </Form>
  );
}

function Hands({ apply }: FormProps) {
  const [shape, setShape] = useState<(typeof HAND_SHAPES)[number]>('fist');
  const [side, setSide] = useState<'left' | 'right'>();
  return (
    <Form apply={apply} change={{ kind: 'hands', shape, side }}>
      <Choice label="Shape" options={named(HAND_SHAPES)} value={shape} onChange={setShape} />
      <Choice
        label="Hand"
        options={[[undefined, 'Both'], ...named(['left', 'right'] as const)]}
        value={side}
        onChange={setSide}
      />
    </Form>
  );
}

function Offset({ apply }: FormProps) {
  const joint = useDocument().work.rig.keys[useStudio().player.joint.value];
  const [turn, setTurn] = useState<Point>([0, 0, 0]);
  const [move, setMove] = useState<Point>([0, 0, 0]);
  return (
    <Form apply={apply} change={joint === undefined ? undefined : { kind: 'offset', joint, turn, move }}>
      <JointChoice label="At joint" />
      <fieldset>
        <legend>Turn, in degrees</legend>
        <PointFields point={turn} onChange={setTurn} />
      </fieldset>
      <fieldset>
        <legend>Move, in metres</legend>
        <PointFields point={move} onChange={setMove} />
      </fieldset>
    </Form>
  );
}

export const CLIP_FORMS: Record<string, ComponentType<FormProps>> = {
  Trim,
  Speed,
  Heading,
  Loop,
  'Cross-fade': Fade,
  Layer,
  Hands,
  Offset,
};
