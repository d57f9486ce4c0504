import { useRef } from 'preact/hooks';
import { counted, summarise } from '../engine/summary.ts';
import { INPUT_FORMATS, SIDE_FILE_FORMATS } from '../formats/kinds.ts';
import type { OpenDocument, Project } from '../project/project.ts';

function Facts({ document: { name, character, stance, warnings } }: { document: OpenDocument }) {
  const { triangles, joints, anchors } = summarise(character);
  return (
    <>
      <h3>{name}</h3>
      <p>{[counted(triangles, 'triangle'), counted(joints, 'joint'), counted(anchors.length, 'anchor')].join(' · ')}</p>
      {warnings.map(({ code, message }) => (
        <p class="warning" key={code}>
          {message}
        </p>
      ))}
      {stance && (
        <p>
          It came with {stance.frame.up} up, facing {stance.frame.forward}, at {stance.metresPerUnit} m a unit.
        </p>
      )}
    </>
  );
}

export function ModelPanel({ project }: { project: Project }) {
  const input = useRef<HTMLInputElement>(null);
  const document = project.document.value;
  return (
    <section aria-label="Model">
      <h2>Model</h2>
      <div class="row">
        <button onClick={() => input.current?.click()}>Open a file…</button>
        <button onClick={() => void project.openSample('person')}>Sample person</button>
      </div>
      <input
        ref={input}
        type="file"
        hidden
        multiple
        accept={[...INPUT_FORMATS, ...SIDE_FILE_FORMATS].map((extension) => `.${extension}`).join()}
        onChange={({ currentTarget }) => {
          void project.openFiles(Array.from(currentTarget.files ?? []));
          // So that picking the same file again is a change too.
          currentTarget.value = '';
        }}
      />
      <p>
        A GLB, glTF, VRM, FBX, OBJ, STL, PLY, DAE or NXA with its side files, or a ZIP of them, in a T-pose or an
        A-pose.
      </p>
      {document && <Facts document={document} />}
    </section>
  );
}
