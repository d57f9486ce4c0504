import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { Version } from '../engine/counterpart.ts';
import { SinewError } from '../engine/errors.ts';
import { modelsAmong } from '../formats/kinds.ts';
import type { Link } from '../share/link-schema.ts';
import type { Call } from '../worker/client.ts';
import type { Autosave } from './autosave.ts';
import type { Job } from './jobs.ts';
import type { OpenDocument, Project } from './project.ts';
import type { About } from './storage.ts';

const LINK_JOB = { subject: 'Link', failure: 'That link cannot be compared.', stage: 'unpacking' } as const;

/** The other version of a rig that plays beside the open one. It is only looked at, until the user takes it. */
export class Versions {
  readonly other = signal<Version | undefined>(undefined);
  /** A link whose model is on another host, until the user allows that to be fetched. */
  readonly request = signal<{ host: string; allow: () => Promise<void> } | undefined>(undefined);

  constructor(
    private readonly project: Project,
    private readonly autosave: Pick<Autosave, 'saves' | 'load' | 'keepCopy'>,
  ) {
    computed(() => project.document.value?.id).subscribe(() => this.close());
    // Matching takes the worker from the open model, so it is not done again for an edit that cannot change it.
    const clip = computed(() => {
      const { work, preview } = project.document.value ?? {};
      return work?.character.clips[work.clipKeys.indexOf(preview?.clip ?? '')];
    });
    const outline = computed(() =>
      JSON.stringify([clip.value?.name, clip.value?.times.at(-1), project.document.value?.work.rig.keys]),
    );
    const lent = computed(() => {
      const hasOwn = this.other.value?.work.character.clips.some(({ name }) => name === clip.value?.name);
      return hasOwn ? undefined : clip.value?.poses;
    });
    effect(() => {
      const [other] = [this.other.value, outline.value, lent.value];
      if (other) untracked(() => void this.match(other));
    });
  }

  /** The rig as it is now, to compare later edits with. It is saved too, as work of its own. */
  keep(): Promise<void> {
    return this.bring({ stage: 'editing' }, async (_, document) => {
      const taken = this.autosave.saves.value.map(({ name }) => name);
      let number = 1;
      while (taken.includes(`${document.name} version ${number}`)) number++;
      const name = `${document.name} version ${number}`;
      await this.autosave.keepCopy(document, name).catch(() => {
        this.project.jobs.problem.value = `The browser would not save ${name}, so it lasts only while it is on show.`;
      });
      return { name, work: document.work };
    });
  }

  openSaved(about: About): Promise<void> {
    return this.bring({ subject: about.name, stage: 'reading' }, async (call, document) => {
      const stored = await this.autosave.load(about);
      const { work } = await call('restore', stored.saved.work, stored.about.version, {});
      return { name: about.name === document.name ? `${about.name}, as saved` : about.name, work };
    });
  }

  async openFiles(files: File[]): Promise<void> {
    if (files.length === 0) return;
    const [file, another] = modelsAmong(files);
    await this.bring({ subject: (file ?? files[0]!).name, stage: 'reading' }, async (call) => {
      if (!file || another) throw new SinewError('bad-input', 'Choose one model, with any files that it refers to.');
      return { name: file.name, work: await call('openRigged', { file, sideFiles: files }) };
    });
  }

  async openLink(address: string): Promise<void> {
    this.request.value = undefined;
    const link = await this.project.withDocument(LINK_JOB, (call) => {
      const fragment = /#(\S+)/.exec(address)?.[1];
      if (!fragment) throw new SinewError('bad-input', 'It has nothing after a #, where a link keeps its character.');
      return call('readLink', fragment);
    });
    if (!link) return;
    if ('url' in link.model)
      this.request.value = { host: new URL(link.model.url).host, allow: () => this.follow(link) };
    else await this.follow(link);
  }

  /** It takes the place of the open rig, as one step. The name, notes and export choices stay. */
  async use(): Promise<void> {
    const other = this.other.value;
    if (!other) return;
    await this.project.revise({ stage: 'editing' }, async (call, { preview }, wants) => {
      const namesake = other.work.character.clips.findIndex(({ name }) => name === preview.playback?.name);
      const opened = await call('preview', other.work, { ...wants, clip: other.work.clipKeys[namesake] });
      this.close();
      return opened;
    });
  }

  close(): void {
    batch(() => (this.other.value = this.request.value = this.project.counterpart.value = undefined));
  }

  private follow(link: Link): Promise<void> {
    this.request.value = undefined;
    return this.bring(LINK_JOB, async (call) => {
      const name = `${link.name} (${'copy' in link.model ? 'reduced' : 'linked'})`;
      return { name, work: (await call('openLink', link, {})).work };
    });
  }

  private async bring(
    job: Omit<Job, 'subject'> & Partial<Job>,
    find: (call: Call, document: OpenDocument) => Promise<Version>,
  ): Promise<void> {
    await this.project.withDocument(job, async (call, document) => {
      const version = await find(call, document);
      this.project.player.look({ compare: undefined });
      this.other.value = version;
    });
  }

  /** One that fails or is cancelled ends the comparison, which would otherwise go on with the wrong clip. */
  private async match(other: Version): Promise<void> {
    const { project } = this;
    const job = { subject: other.name, stage: 'animating', incidental: true } as const;
    const matched = await project.withDocument(job, async (call, { work, preview }) => {
      if (this.other.value !== other) return true;
      const { counterpart } = await call('counterpart', work, preview.clip, other);
      if (this.other.value === other) project.counterpart.value = counterpart;
      return true;
    });
    if (!matched && this.other.value === other) this.close();
  }
}
