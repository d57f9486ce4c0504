// The ways from the editor to a cast. The sheet itself is loaded on demand.
import { useEffect, useRef, useState } from 'preact/hooks';
import { pickedFiles } from '../../formats/dropped.ts';
import { useStudio } from '../studio-context.ts';
import '../styles/cast-entry.css';

export function CastScreen() {
  const { casting, jobs } = useStudio();
  const desk = casting.desk.value;
  const [loaded, setLoaded] = useState<typeof import('./cast-view.tsx')>();
  useEffect(() => {
    import('./cast-view.tsx').then(setLoaded, () => {
      jobs.problem.value = "The cast's sheet could not be loaded; check the connection.";
      casting.shown.value = false;
    });
  }, [casting, jobs]);
  return loaded && desk ? <loaded.CastView desk={desk} /> : null;
}

export function FolderButton({ onPick }: { onPick: (files: File[]) => void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button onClick={() => input.current?.click()}>A folder…</button>
      <input
        ref={input}
        type="file"
        hidden
        {...{ webkitdirectory: true }}
        onChange={({ currentTarget }) => {
          onPick(pickedFiles(Array.from(currentTarget.files ?? [])));
          // So that picking the same folder again is a change too.
          currentTarget.value = '';
        }}
      />
    </>
  );
}

/** It takes the focus when the sheet, which had that, gives way to the editor. */
export function CastButton() {
  const { casting } = useStudio();
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => button.current?.focus(), []);
  if (!casting.desk.value) return null;
  return (
    <div class="bar to-cast">
      <button ref={button} class="primary" aria-label="Back to the cast" onClick={() => casting.show()}>
        Cast
      </button>
    </div>
  );
}
