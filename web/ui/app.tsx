import { CastScreen } from './cast/cast-entry.tsx';
import { onDemand } from './controls/on-demand.tsx';
import { Editor } from './editor.tsx';
import { useStudio } from './studio-context.ts';

const LinkReview = onDemand(async () => (await import('./link-review.tsx')).LinkReview);

export function App() {
  const { visit, casting } = useStudio();
  if (casting.shown.value) return <CastScreen />;
  return visit.reviewing.value ? <LinkReview /> : <Editor />;
}
