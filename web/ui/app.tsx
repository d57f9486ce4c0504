import { CastScreen } from './cast/cast-entry.tsx';
import { Editor } from './editor.tsx';
import { LinkReview } from './link-review.tsx';
import { useStudio } from './studio-context.ts';

export function App() {
  const { visit, casting } = useStudio();
  if (casting.shown.value) return <CastScreen />;
  return visit.reviewing.value ? <LinkReview /> : <Editor />;
}
