import { useComputed } from '@preact/signals';
import { onDemand } from '../controls/on-demand.tsx';
import { useStudio } from '../studio-context.ts';

const AuthorNotes = onDemand(async () => (await import('./author-notes.tsx')).AuthorNotes);

/** It is there only for a document that a reply has come to. */
export function NotesFold() {
  const { project, notes } = useStudio();
  const wanted = useComputed(() => {
    const arrival = notes.arrival.value;
    return notes.pins.value.length > 0 || (!!arrival && arrival.identity === project.document.value?.identity);
  });
  return wanted.value ? <AuthorNotes /> : null;
}
