import { useEffect, useState } from 'preact/hooks';
import { VARIATIONS } from '../../engine/motions.ts';
import { OWN_MOTION, motionIdOf } from '../../engine/recipe.ts';
import type { MotionOptions } from '../../engine/types.ts';
import { More } from '../controls/more.tsx';
import { Slider } from '../controls/slider.tsx';
import { useDocument, useStudio } from '../studio-context.ts';

type Options = Partial<MotionOptions>;
type Variation = keyof typeof VARIATIONS;

const LABELS: Record<Variation, string> = {
  energy: 'Energy',
  stride: 'Stride',
  posture: 'Posture',
  armSpace: 'Arm space',
};

function VariationSlider({
  name,
  value,
  onChange,
}: {
  name: Variation;
  value: number;
  onChange: (to: number) => void;
}) {
  const [slid, setSlid] = useState(value);
  useEffect(() => setSlid(value), [value]);
  const inDegrees = name === 'armSpace';
  return (
    <Slider
      label={LABELS[name]}
      range={VARIATIONS[name]}
      step={inDegrees ? 1 : 0.1}
      value={slid}
      shown={inDegrees ? `${slid}°` : slid.toFixed(1)}
      onSlide={setSlid}
      onChange={onChange}
    />
  );
}

interface VariationsProps {
  options: Options;
  only?: Variation;
  onChange: (change: Options) => void;
}

export function Variations({ options, only, onChange }: VariationsProps) {
  return (
    <>
      {(only ? [only] : (Object.keys(LABELS) as Variation[])).map((name) => (
        <VariationSlider
          key={name}
          name={name}
          value={options[name] ?? 0}
          onChange={(to) => onChange({ [name]: to })}
        />
      ))}
    </>
  );
}

/** Makes the shown clip's motion again. A clip that came with the model has none. */
export function ClipVariations({ clip }: { clip: string }) {
  const { project } = useStudio();
  const { recipe, base } = useDocument().work;
  const id = motionIdOf(clip);
  const isGait = id === OWN_MOTION && base.character.clips.length === 0;
  const added = recipe.motions.find((one) => one.id === id);
  const generated = isGait || typeof added?.motion === 'string';
  const retargeted = typeof added?.motion === 'object' && 'body' in added.motion;
  if (!generated && !retargeted) return null;
  return (
    <More label={generated ? 'Vary this motion' : "Vary this file's clips"}>
      <Variations
        key={id}
        options={(isGait ? recipe.gait : added?.options) ?? {}}
        only={generated ? undefined : 'armSpace'}
        onChange={(options) => void project.edit({ kind: 'vary-motion', motion: id, options })}
      />
    </More>
  );
}
