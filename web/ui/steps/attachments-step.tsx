import { useState } from 'preact/hooks';
import { partNamesOf } from '../../engine/attachments.ts';
import type { Attachments } from '../../engine/recipe.ts';
import { nameOf } from '../../engine/rig.ts';
import { ATTACHMENT_KINDS } from '../../engine/spring-fields.ts';
import { attachmentInWords } from '../../engine/summary.ts';
import type { AttachmentKind } from '../../engine/types.ts';
import { BRUSH_RADII } from '../../project/tools.ts';
import { Choice, capitalised, named } from '../controls/choice.tsx';
import { Slider } from '../controls/slider.tsx';
import { Toggle } from '../controls/toggle.tsx';
import { useDocument, useStudio } from '../studio-context.ts';
import { SpringSettings } from './spring-settings.tsx';

function Found() {
  const { player } = useStudio();
  const { character, attachments = [] } = useDocument().work.base;
  if (attachments.length === 0) return <p>Nothing that it wears or holds needs joints of its own.</p>;
  const name = (joint: number) => nameOf(character.labels, joint);
  return (
    <div class="chips" role="group" aria-label="Found">
      {attachments.map((one, i) => (
        <button key={i} onClick={() => player.look({ joint: name(one.joints[0] ?? one.carrier), heat: true })}>
          {capitalised(attachmentInWords(one, name(one.carrier)))}
        </button>
      ))}
    </div>
  );
}

function Corrections() {
  const { project, tools } = useStudio();
  const { recipe, character } = useDocument().work;
  const { chains = true, declared = [] } = recipe.attachments ?? {};
  const [kind, setKind] = useState<AttachmentKind>('prop');
  const [parts, tool] = [partNamesOf(character.appearance), tools.declaring.value];
  const set = (attachments: Attachments) => void project.edit({ kind: 'set-attachments', attachments });
  const takeUp = (brushed: boolean) => tools.beginDeclaring(tool?.brushed === brushed ? undefined : { kind, brushed });
  return (
    <>
      <Choice
        label="Mark as"
        options={named(ATTACHMENT_KINDS)}
        value={kind}
        onChange={(chosen) => {
          setKind(chosen);
          if (tool) tools.beginDeclaring({ ...tool, kind: chosen });
        }}
      />
      <div class="row">
        <button aria-pressed={tool?.brushed === false} onClick={() => takeUp(false)}>
          Click a piece
        </button>
        <button aria-pressed={!!tool?.brushed} onClick={() => takeUp(true)}>
          Brush a region
        </button>
      </div>
      {tool?.brushed && (
        <Slider
          label="Radius"
          range={BRUSH_RADII}
          value={tools.radius.value}
          onSlide={(to) => (tools.radius.value = to)}
        />
      )}
      {parts.length > 1 && (
        <Choice
          label="Or a part"
          options={[[undefined, 'Choose…'], ...parts.map((part) => [part, part] as const)]}
          value={undefined}
          onChange={(part) => part !== undefined && void project.edit({ kind: 'declare', declared: { kind, part } })}
        />
      )}
      {declared.length > 0 && <button onClick={() => set({ declared: [] })}>Clear what was marked</button>}
      <Toggle label="Give hair and cloth chains" on={chains} onChange={(on) => set({ chains: on })} />
    </>
  );
}

export function AttachmentsStep() {
  return (
    <>
      {useDocument().work.recipe.given && (
        <>
          <Found />
          <Corrections />
        </>
      )}
      <SpringSettings />
    </>
  );
}
