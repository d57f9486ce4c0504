import { OUTPUT_FORMATS, type OutputFormat } from '../formats/kinds.ts';
import type { Project } from '../project/project.ts';

/** Some browsers read the address a while after the click. */
const ADDRESS_LIFETIME_MS = 60_000;

async function download(project: Project, format: OutputFormat): Promise<void> {
  const file = await project.write(format);
  if (!file) return;
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), ADDRESS_LIFETIME_MS);
}

export function ExportPanel({ project }: { project: Project }) {
  const unavailable = !project.document.value || !!project.job.value;
  return (
    <section aria-label="Export">
      <h2>Export</h2>
      <div class="row">
        {OUTPUT_FORMATS.map((format) => (
          <button class="primary" key={format} disabled={unavailable} onClick={() => void download(project, format)}>
            Download {format.toUpperCase()}
          </button>
        ))}
      </div>
      <p>An NXA opens here again just as it is. A GLB plays in engines and viewers, without the soft tissue.</p>
    </section>
  );
}
