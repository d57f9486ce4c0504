import { useEffect, useState } from 'preact/hooks';
import { droppedFiles } from '../formats/dropped.ts';
import { useStudio } from './studio-context.ts';

/** A page is not told what a file holds until it is dropped, so these words cover all that it might. */
function Invitation() {
  const { project, casting } = useStudio();
  const name = project.document.value?.name;
  if (casting.shown.value)
    return (
      <div class="drop-target" role="status">
        Drop to rig it with this cast
      </div>
    );
  if (name === undefined)
    return (
      <div class="drop-target" role="status">
        Drop to rig it
      </div>
    );
  return (
    <div class="drop-target" role="status">
      Drop to rig it, or to add its clips to {name}
      <small>If it has both a model and clips, you are asked which you meant.</small>
    </div>
  );
}

/** Takes files and folders dropped anywhere in the window, and says so while they are held over it. */
export function DropTarget({ onDrop }: { onDrop: (files: File[]) => void }) {
  const [hovering, setHovering] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    const onFiles = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        handle(event);
      };
      window.addEventListener(type, listener, { signal: listening.signal });
    };
    onFiles('dragover', () => setHovering(true));
    // Moving between two elements of the page is a leave too, but then it has somewhere to go.
    onFiles('dragleave', (event) => setHovering(event.relatedTarget !== null));
    onFiles('drop', (event) => {
      setHovering(false);
      void droppedFiles(event.dataTransfer!).then(onDrop);
    });
    return () => listening.abort();
  }, [onDrop]);

  return hovering ? <Invitation /> : null;
}
