import { counted } from '../../engine/summary.ts';
import type { Arrival } from '../../project/notes.ts';
import { MOST_PINS } from '../../share/note.ts';

/** What a reply did to its document. */
export function accountOf({ added, leftOut }: Arrival): string {
  const news = added.length > 0 ? `This reply added ${counted(added.length, 'note')}.` : 'This reply has no new notes.';
  if (leftOut === 0) return news;
  return `${added.length > 0 ? news : ''} There was no room for ${counted(leftOut, 'note')}, as a document holds ${MOST_PINS}; remove ticked ones, and open the reply again.`.trim();
}
