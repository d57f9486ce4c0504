import { Editor } from './editor.tsx';
import { LinkReview } from './link-review.tsx';
import { useStudio } from './studio-context.ts';

export function App() {
  return useStudio().visit.reviewing.value ? <LinkReview /> : <Editor />;
}
