import { useState } from 'preact/hooks';
import { springGroupsOf } from '../../engine/attachments.ts';
import type { SpringChoice } from '../../engine/recipe.ts';
import { SPRING_FIELDS, SPRING_PRESETS, type SpringField } from '../../engine/spring-fields.ts';
import { Choice, named } from '../controls/choice.tsx';
import { More } from '../controls/more.tsx';
import { NumberField } from '../controls/number-field.tsx';
import { Segments } from '../controls/segments.tsx';
import { useDocument, useStudio } from '../studio-context.ts';
import { JointChoice } from './joint-choice.tsx';

export function SpringSettings() {
  const { project, player } = useStudio();
  const { work, preview } = useDocument();
  const groups = springGroupsOf(work.character);
  const [chosen, setChosen] = useState<string>();
  const group = groups.find(({ name }) => name === chosen) ?? groups[0];
  const { joint } = player.view.value;
  const choose = (choice: SpringChoice) => {
    setChosen(choice.name);
    void project.edit({ kind: 'set-spring', choice });
  };
  return (
    <>
      {group && (
        <>
          <Choice
            label="Swinging"
            options={groups.map(({ name }) => [name, name] as const)}
            value={group.name}
            onChange={setChosen}
          />
          <Segments
            label="Preset"
            options={named(SPRING_PRESETS)}
            value={new Map(preview.presets).get(group.name)}
            onChange={(preset) => choose({ name: group.name, preset })}
          />
          <More label="Its numbers">
            {Object.entries(SPRING_FIELDS).map(([field, { label, range }]) => (
              <NumberField
                key={field}
                {...{ label, range }}
                step="any"
                value={group[field as SpringField]}
                onChange={(value) => choose({ name: group.name, [field]: value })}
              />
            ))}
            <button onClick={() => choose({ name: group.name, removed: true })}>Stop it swinging</button>
          </More>
        </>
      )}
      <More label="Make other joints swing">
        <JointChoice label="First joint" />
        <button disabled={player.joint.value < 0} onClick={() => choose({ name: joint!, preset: 'hair' })}>
          Swing from it
        </button>
      </More>
    </>
  );
}
