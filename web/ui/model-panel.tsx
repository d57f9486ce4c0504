import { SAMPLES } from '../engine/settings.ts';
import { counted, summarise } from '../engine/summary.ts';
import type { OpenDocument, Project } from '../project/project.ts';
import { named } from './choice.tsx';
import { FileButton } from './file-button.tsx';

function Facts({ document: { name, work } }: { document: OpenDocument }) {
  const { triangles, joints, anchors } = summarise(work.character);
  return (
    <>
      <h3>{name}</h3>
      <p>{[counted(triangles, 'triangle'), counted(joints, 'joint'), counted(anchors.length, 'anchor')].join(' · ')}</p>
      {work.warnings.map(({ message }, i) => (
        <p class="warning" key={i}>
          {message}
        </p>
      ))}
    </>
  );
}

export function ModelPanel({ project }: { project: Project }) {
  const document = project.document.value;
  return (
    <section aria-label="Model">
      <h2>Model</h2>
      <FileButton label="Open a file…" onPick={(files) => void project.openFiles(files, 'model')} />
      <div class="row" role="group" aria-label="Samples">
        {named(SAMPLES).map(([sample, text]) => (
          <button key={sample} onClick={() => void project.openSample(sample)}>
            {text}
          </button>
        ))}
      </div>
      {document && <Facts document={document} />}
    </section>
  );
}
