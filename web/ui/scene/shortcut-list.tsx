import type { RefObject } from 'preact';
import { IconButton } from '../controls/icon-button.tsx';
import type { Shortcut } from './shortcuts.ts';

export function ShortcutList({
  dialog,
  shortcuts,
}: {
  dialog: RefObject<HTMLDialogElement | null>;
  shortcuts: Shortcut[];
}) {
  return (
    <dialog ref={dialog} class="card" aria-label="Keyboard shortcuts">
      <div class="heading">
        <h2>Keyboard shortcuts</h2>
        <IconButton icon="close" label="Close" onClick={() => dialog.current!.close()} />
      </div>
      <dl>
        {shortcuts.map(({ shown, does }) => (
          <div key={does}>
            <dt>
              {shown.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
      <small>Drag to turn the camera, drag with the right button to move it, and scroll to zoom.</small>
    </dialog>
  );
}
