import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

export const COMMAND = resolve(JSON.parse(readFileSync('package.json', 'utf8')).bin.sinew);

/** A scratch folder in which to run the built command. */
export class Workspace {
  folder = mkdtempSync(join(tmpdir(), 'sinew-'));

  /** `line` is split at spaces. */
  run(line) {
    return spawnSync(process.execPath, [COMMAND, ...line.split(' ').filter(Boolean)], {
      cwd: this.folder,
      encoding: 'utf8',
    });
  }

  /** The report of a call that must succeed. */
  report(line) {
    const { status, stdout, stderr } = this.run(`${line} --json`);
    if (status !== 0) throw new Error(`sinew ${line}: ${stderr}`);
    return JSON.parse(stdout);
  }

  write(name, contents) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), contents);
  }

  read(name) {
    return readFileSync(join(this.folder, name));
  }

  list(folder = '') {
    return readdirSync(join(this.folder, folder)).sort();
  }

  remove() {
    rmSync(this.folder, { recursive: true });
  }
}
