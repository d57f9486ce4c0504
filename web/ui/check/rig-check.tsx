import { useRef, useState } from 'preact/hooks';
import { onDemand } from '../controls/on-demand.tsx';
import { useStudio } from '../studio-context.ts';

const CheckPanel = onDemand(async () => (await import('./check-panel.tsx')).CheckPanel);

/** The button that checks the rig, and what it opens, which closes with its model. */
export function useRigCheck() {
  const { project, tools } = useStudio();
  const id = project.document.value?.id;
  const [asked, setAsked] = useState<{ id?: string; presses: number }>();
  const button = useRef<HTMLButtonElement>(null);
  const press = () => {
    tools.open(undefined);
    setAsked({ id, presses: (asked?.presses ?? 0) + 1 });
  };
  const close = () => {
    setAsked(undefined);
    button.current!.focus();
  };
  return {
    panel: asked && asked.id === id && <CheckPanel key={asked.presses} onClose={close} />,
    button: (
      <button ref={button} class="check-my-rig" disabled={!id} onClick={press}>
        Check my rig
      </button>
    ),
  };
}
