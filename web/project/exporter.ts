import { computed, effect, signal } from '@preact/signals';
import { filingOf } from '../engine/edits.ts';
import { SinewError } from '../engine/errors.ts';
import type { Warning } from '../engine/types.ts';
import type { OutputFormat } from '../formats/kinds.ts';
import type { ExportOptions } from '../formats/write.ts';
import { pinsOn } from '../share/kept-pins.ts';
import type { Sharing, WrittenLink } from '../share/write-link.ts';
import { copyText } from './clipboard.ts';
import type { OpenDocument, Project } from './project.ts';
import { pageAddress, tabState, updateTab } from './tab.ts';

/** Some browsers read the address a while after the click. */
const ADDRESS_LIFETIME_MS = 60_000;

export function save(contents: BlobPart, fileName: string): void {
  const href = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), ADDRESS_LIFETIME_MS);
}

/** The ways that a character leaves the page: as a file, a link or a review page. */
export class Exporter {
  readonly options = computed(() => this.project.sidecar.value.exportOptions);
  /** What the last file could not hold. */
  readonly warnings = signal<Warning[]>([]);
  readonly link = signal<(WrittenLink & { copied: boolean }) | undefined>(undefined);

  /** Differs whenever a link would. A clip that is playing has no one moment. */
  private readonly linkable = computed(() => {
    const { document, player } = this.project;
    const { view, camera, speed, running, playing, seconds } = player;
    const watching = [view.value, camera.value, speed.value, playing.value, running.value || seconds.value];
    return JSON.stringify([document.value?.revision, document.value?.preview.clip, watching]);
  });
  /** That, as it was when the last link was written. */
  private readonly linked = signal<string | undefined>(undefined);

  /** `viewerAddress` is that of the script that a review page is made around. */
  constructor(
    private readonly project: Project,
    private readonly viewerAddress: string,
  ) {
    project.document.subscribe(() => (this.warnings.value = []));
    effect(() => {
      if (!project.document.value || this.linked.value === this.linkable.value) return;
      this.link.value = undefined;
      if (tabState().authored) updateTab({ authored: false }, pageAddress());
    });
  }

  /** An NXA is the document itself, so it is always whole. A VRM is always the avatar. */
  optionsFor(format: OutputFormat, { clipKeys }: OpenDocument['work']): ExportOptions {
    const { withheld } = this.project.sidecar.value;
    const clips = clipKeys.flatMap((key, clip) => (withheld.includes(key) ? [] : [clip]));
    return format === 'nxa' ? {} : { ...this.options.value, clips, ...(format === 'vrm' && { animationOnly: false }) };
  }

  async download(format: OutputFormat): Promise<void> {
    await this.project.withDocument({ stage: 'writing' }, async (call, { name, work }) => {
      const { fileName, bytes, warnings } = await call(
        'write',
        work.character,
        format,
        this.optionsFor(format, work),
        name,
      );
      save(bytes, fileName);
      this.warnings.value = warnings;
    });
  }

  async copyLink(): Promise<void> {
    let revision: string | undefined;
    const writing = this.project.withDocument({ stage: 'writing' }, (call, document) => {
      ({ revision } = document);
      return call('writeLink', document.work, this.sharing(document), pageAddress());
    });
    const [link, copied] = await Promise.all([writing, copyText(writing.then((written) => written?.address))]);
    if (!link) return;
    if (revision !== this.project.document.value?.revision) {
      this.project.jobs.problem.value = 'Something changed while the link was being written; copy it again.';
      return;
    }
    this.linked.value = this.linkable.value;
    this.link.value = { ...link, copied };
    updateTab({ authored: true }, link.address);
  }

  async saveReviewPage(): Promise<void> {
    await this.project.withDocument({ stage: 'writing' }, async (call, document) => {
      const viewer = await fetch(this.viewerAddress);
      if (!viewer.ok) throw new SinewError('bad-input', 'The viewer could not be loaded; reload this page.');
      const page = await call('writeReviewPage', document, this.sharing(document), await viewer.blob(), pageAddress());
      save(page, `${document.name}-review.html`);
    });
  }

  /** A document that is shared is kept from then on, edited or not, for replies to come back to. */
  private sharing({ name, identity, sidecar, work }: OpenDocument): Sharing {
    const { document, player } = this.project;
    if (!document.value!.edited) document.value = { ...document.value!, edited: true };
    const pins = pinsOn(sidecar.pinned, filingOf(work));
    return { name, identity, note: sidecar.note, pins, viewpoint: player.viewpoint() };
  }
}
