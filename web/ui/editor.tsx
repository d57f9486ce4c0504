import { useComputed } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import { CastButton } from './cast/cast-entry.tsx';
import { IconButton } from './controls/icon-button.tsx';
import { DropTarget } from './drop-target.tsx';
import { editingShortcuts } from './editing-shortcuts.ts';
import { Cursor } from './gestures/cursor.tsx';
import { Pointer } from './gestures/pointer.ts';
import { Panel } from './panel.tsx';
import { Scene } from './scene/scene.tsx';
import { useStudio } from './studio-context.ts';

function UndoButtons() {
  const { project } = useStudio();
  const { past, future } = project.history;
  return (
    <div class="bar" role="group" aria-label="History">
      <IconButton icon="undo" label="Undo" disabled={!past.value.length} onClick={() => void project.travel('undo')} />
      <IconButton
        icon="redo"
        label="Redo"
        disabled={!future.value.length}
        onClick={() => void project.travel('redo')}
      />
    </div>
  );
}

export function Editor() {
  const studio = useStudio();
  const pointer = useMemo(() => new Pointer(studio), [studio]);
  const shortcuts = useMemo(() => editingShortcuts(studio, pointer), [studio, pointer]);
  const busy = useComputed(() => studio.jobs.waiting.value > 0);
  return (
    <div class="editor">
      <Scene
        player={studio.player}
        busy={busy}
        pointer={pointer}
        shortcuts={shortcuts}
        tools={
          <>
            <CastButton />
            <UndoButtons />
          </>
        }
      >
        <Cursor pointer={pointer} />
      </Scene>
      <Panel />
      <DropTarget onDrop={(files) => void studio.opener.dropFiles(files)} />
    </div>
  );
}
