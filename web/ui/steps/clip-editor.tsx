import { useState } from 'preact/hooks';
import { type ClipChange, type ClipEdit, flowOf } from '../../engine/clip-edits.ts';
import { freeName, nameOf } from '../../engine/rig.ts';
import type { Work } from '../../engine/work.ts';
import { frameAt } from '../../project/player.ts';
import { capitalised } from '../controls/choice.tsx';
import { CommittedInput } from '../controls/committed-input.tsx';
import { More } from '../controls/more.tsx';
import { SingleButton } from '../controls/single-button.tsx';
import { useDocument, useStudio } from '../studio-context.ts';
import { CLIP_FORMS } from './clip-forms.tsx';

function describe(edit: ClipEdit, { edited, rig, character, clipKeys }: Work): string {
  const clip = (key = '') =>
    (character.clips[clipKeys.indexOf(key)] ?? edited?.list.find((one) => one.key === key)?.clip)?.name ?? 'a clip';
  const joint = (key: string) => (rig.keys.includes(key) ? nameOf(rig.labels, rig.keys.indexOf(key)) : key);
  switch (edit.kind) {
    case 'rename':
      return `Rename to ${edit.name}`;
    case 'copy':
      return `Copy of ${clip(edit.clip)}`;
    case 'trim':
      return `Trim from frame ${frameAt(edit.from)}${edit.to === undefined ? '' : ` to ${frameAt(edit.to)}`}`;
    case 'speed':
      return `Speed ${edit.factor}×`;
    case 'heading':
    case 'turn':
      return `${capitalised(edit.kind)} ${edit.degrees}°`;
    case 'fade':
      return `Cross-fade into ${clip(edit.other)}`;
    case 'layer':
      return `Layer ${clip(edit.other)}${edit.joint === undefined ? '' : ` from ${joint(edit.joint)}`}`;
    case 'hands':
      return `${edit.side ? `${capitalised(edit.side)} hand` : 'Hands'}: ${edit.shape.replace('-', ' ')}`;
    case 'offset':
      return `Offset ${joint(edit.joint)}`;
    default:
      return capitalised(edit.kind);
  }
}

/** Those that made the clip, in order. Any can be taken out, but the one that it began with. */
function Steps({ clip }: { clip: string }) {
  const { project } = useStudio();
  const { work } = useDocument();
  const steps = [...(work.recipe.clipEdits ?? []).entries()].filter(([, edit]) => flowOf(edit).makes === clip);
  if (steps.length === 0) return null;
  return (
    <ol class="clip-steps" aria-label="Edits of this clip">
      {steps.map(([step, edit]) => {
        const [text, skipped] = [describe(edit, work), work.edited?.skipped.find((one) => one.step === step)];
        return (
          <li key={step}>
            <span class={skipped && 'caution'}>{skipped ? `${text}, passed over. ${skipped.message}` : text}</span>
            {edit.kind !== 'copy' && (
              <SingleButton
                class="forget"
                aria-label={`Take out: ${text}`}
                onPress={() => project.edit({ kind: 'drop-clip-edit', step })}
              >
                ×
              </SingleButton>
            )}
          </li>
        );
      })}
    </ol>
  );
}

export function ClipEditor({ clip }: { clip: string }) {
  const { project } = useStudio();
  const { character, clipKeys } = useDocument().work;
  const [open, setOpen] = useState<string>();
  const { name, times } = character.clips[clipKeys.indexOf(clip)]!;
  const apply = (change: ClipChange) => {
    setOpen(undefined);
    void project.edit({ kind: 'edit-clip', clip, change });
  };
  const copyName = freeName(`${name} copy`, new Set(character.clips.map((other) => other.name)));
  const atOnce: Record<string, ClipChange> = {
    Reverse: { kind: 'reverse' },
    Mirror: { kind: 'mirror' },
    'In place': { kind: 'in-place' },
    Copy: { kind: 'copy', name: copyName },
  };
  const Form = CLIP_FORMS[open ?? ''];
  return (
    <More label="Edit this clip">
      <label class="field">
        <span>Name</span>
        <CommittedInput
          key={clip}
          aria-label="Clip name"
          value={name}
          onCommit={({ value }) => apply({ kind: 'rename', name: value })}
        />
      </label>
      <div class="clip-tools" role="group" aria-label="Clip edits">
        {Object.entries(atOnce).map(([text, change]) => (
          <SingleButton key={text} onPress={() => apply(change)}>
            {text}
          </SingleButton>
        ))}
        {Object.keys(CLIP_FORMS).map((text) => (
          <button key={text} aria-pressed={text === open} onClick={() => setOpen(text === open ? undefined : text)}>
            {text}
          </button>
        ))}
      </div>
      {Form && <Form key={`${clip} ${times.at(-1)!}`} apply={apply} />}
      <Steps clip={clip} />
    </More>
  );
}
