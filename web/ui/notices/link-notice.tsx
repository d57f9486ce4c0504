import { counted } from '../../engine/summary.ts';
import { useStudio } from '../studio-context.ts';
import { Notice } from './notice.tsx';

/** Characters. Longer messages are where chat programs begin to cut. */
const LONG_LINK = 2000;

export function LinkNotice() {
  const { exporter } = useStudio();
  const link = exporter.link.value;
  if (!link) return null;
  const { address, copied, copyTriangles, copyTextures, clipsLeftOut } = link;
  const triangle = copyTextures ? 'textured triangle' : 'coloured triangle';
  const sentences = [
    copyTriangles === undefined
      ? 'It holds the steps that make this character again, and not the model.'
      : `It contains your model, reduced to ${counted(copyTriangles, triangle)}, so anyone who has the link has that copy.`,
    clipsLeftOut > 0 && `It goes without ${counted(clipsLeftOut, 'other clip')}.`,
    address.length > LONG_LINK &&
      `It is ${counted(address.length, 'character')} long, and some chat programs cut long links; a review page is a file at full quality.`,
  ];
  return (
    <Notice
      onDismiss={() => (exporter.link.value = undefined)}
      actions={address.length > LONG_LINK ? { 'Save a review page instead': () => void exporter.saveReviewPage() } : {}}
      extra={
        <input aria-label="Link" readOnly value={address} onFocus={({ currentTarget }) => currentTarget.select()} />
      }
    >
      <strong>{copied ? 'Link copied.' : 'Copy the link below.'}</strong> {sentences.filter(Boolean).join(' ')}
    </Notice>
  );
}
