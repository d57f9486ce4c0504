import { signal } from '@preact/signals';
import type { Link } from '../share/link-schema.ts';
import type { Pin } from '../share/note.ts';
import type { Autosave } from './autosave.ts';
import type { Notes } from './notes.ts';
import type { Opener } from './opener.ts';
import { type Project, newDocument, wantsOf } from './project.ts';
import { BLANK_SIDECAR } from './sidecar.ts';
import { pageAddress, tabState, updateTab } from './tab.ts';

const FAILURE = 'This link cannot be opened.';

/** How the page begins: with a link to review, the work that was left in it, or a sample. */
export class Visit {
  /** A review saves nothing, and leaves the visitor's own work alone. */
  readonly reviewing = signal(location.hash.length > 1 && !tabState().authored);
  /** A link whose model is on another host, until the user allows that to be fetched. */
  readonly request = signal<{ host: string; allow: () => Promise<void> } | undefined>(undefined);
  /** The one under review. */
  readonly link = signal<(Pick<Link, 'source' | 'pins' | 'reply'> & { address: string }) | undefined>(undefined);

  constructor(
    private readonly project: Project,
    private readonly opener: Opener,
    private readonly autosave: Autosave,
    private readonly notes: Notes,
  ) {
    addEventListener('hashchange', () => location.reload());
  }

  async begin(): Promise<void> {
    if (!this.reviewing.value) return this.resume();
    const link = await this.project.jobs.run({ subject: 'Link', failure: FAILURE, stage: 'unpacking' }, (call) =>
      call('readLink', location.hash.slice(1)),
    );
    if (!link) return undefined;
    const { source, pins, reply } = link;
    if (reply && source && (await this.notes.deliver({ ...source, pins: pins ?? [] }))) {
      this.leaveReview();
      return undefined;
    }
    this.link.value = { source, pins, reply, address: `${pageAddress()}${location.hash}` };
    if (!('url' in link.model)) return this.review(link);
    this.request.value = { host: new URL(link.model.url).host, allow: () => this.review(link) };
    return undefined;
  }

  /** What is under review becomes a document of the visitor's own, with these notes. */
  async openEditor(pins: Pin[] = []): Promise<void> {
    this.project.jobs.problem.value = undefined;
    const document = this.project.document.value;
    if (document) {
      const sidecar = { ...document.sidecar, pinned: this.notes.keeping(pins) };
      this.project.document.value = { ...document, sidecar, edited: true };
      this.leaveReview();
    } else {
      this.enterEditor();
      this.project.jobs.cancel();
      await this.resume();
    }
  }

  /** In place of a reply that another tab has taken. */
  async openItsDocument(): Promise<void> {
    const { source, pins = [] } = this.link.value!;
    if (await this.notes.openFor({ ...source!, pins })) this.leaveReview();
    else this.project.jobs.problem.value ??= 'It is not saved in this browser, so only the other tab has it.';
  }

  private enterEditor(): void {
    this.reviewing.value = false;
    this.request.value = this.link.value = undefined;
    updateTab({}, pageAddress());
  }

  private leaveReview(): void {
    this.enterEditor();
    this.autosave.watch();
  }

  private async resume(): Promise<void> {
    await this.autosave.resume();
    // The user may have been quicker than the storage.
    if (!this.project.document.value && this.project.jobs.waiting.value === 0) await this.opener.greet();
    this.autosave.watch();
  }

  private async review(link: Link): Promise<void> {
    this.request.value = undefined;
    await this.project.jobs.run({ subject: link.name, failure: FAILURE, stage: 'unpacking' }, async (call) => {
      const opened = await call('openLink', link, wantsOf(link.viewpoint.view));
      const sidecar = { ...BLANK_SIDECAR, note: link.note, blending: link.viewpoint.view.blending };
      this.project.open(newDocument(opened, link.name, { sidecar }), link.viewpoint);
    });
  }
}
