// The page that --sheet writes.
import { basename, join, resolve } from 'node:path';
import { SHEET_FILE, sheetPage } from '../cast/sheet-page.tsx';
import type { Entry } from '../cast/sheet.tsx';
import { verdictOn } from '../cast/verdict.ts';
import type { Core } from '../engine/core.ts';
import type { Warning } from '../engine/types.ts';
import type { Work } from '../engine/work.ts';
import { save } from './files.ts';

export class SheetFile {
  readonly path: string;
  private readonly entries: Entry[] = [];

  constructor(private readonly folder: string) {
    this.path = join(folder, SHEET_FILE);
  }

  add(core: Core, input: string, output: string, { work, warnings }: { work: Work; warnings: Warning[] }): void {
    this.entries.push({ path: input, name: basename(output), verdict: verdictOn(core, work, warnings) });
  }

  /** `message` begins with the input. */
  addFailure(input: string, output: string, message: string): void {
    this.entries.push({ path: input, name: basename(output), failure: message.slice(`${input}: `.length) });
  }

  write(): Promise<void> {
    return save(this.path, sheetPage(basename(resolve(this.folder)), this.entries));
  }
}
