import { useState } from 'preact/hooks';
import { OUTPUT_FORMATS, type OutputFormat } from '../formats/kinds.ts';
import type { Project } from '../project/project.ts';
import { Toggle } from './toggle.tsx';

/** Some browsers read the address a while after the click. */
const ADDRESS_LIFETIME_MS = 60_000;

async function download(project: Project, format: OutputFormat, bakeTissue: boolean): Promise<void> {
  const file = await project.write(format, bakeTissue);
  if (!file) return;
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), ADDRESS_LIFETIME_MS);
}

export function ExportPanel({ project }: { project: Project }) {
  const [bake, setBake] = useState(false);
  const unavailable = !project.document.value || !!project.job.value;
  return (
    <section aria-label="Export">
      <h2>Export</h2>
      <div class="row">
        {OUTPUT_FORMATS.map((format) => (
          <button
            class="primary"
            key={format}
            disabled={unavailable}
            onClick={() => void download(project, format, bake && format !== 'nxa')}
          >
            Download {format.toUpperCase()}
          </button>
        ))}
      </div>
      {!!project.document.value?.work.character.anchors.length && (
        <Toggle label="Bake the jiggle into the GLB" on={bake} onChange={setBake} />
      )}
      <p>An NXA opens here again just as it is. A GLB plays in engines and viewers.</p>
    </section>
  );
}
