import { spawnSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { Workspace } from './command.js';
import { posedAt } from './posing.js';

const SCRIPT = resolve('tests/web/support/blender.py');
/** Blender takes the first Python on the path for its own, and the toolchain's has none of its modules. */
const folders = process.env.PATH.split(':').filter((folder) => !folder.includes('.pixi'));
const options = { encoding: 'utf8', env: { ...process.env, PATH: folders.join(':') }, maxBuffer: 1e8 };

export const hasBlender = spawnSync('blender', ['--version'], options).status === 0;

/**
 * What Blender makes of an exported file. Its `gaps` are the furthest that any vertex is from where Sinew has it, in
 * metres: at rest, and then at each of `keys` of the character's first clip.
 */
export function inBlender(fileName, bytes, character, keys) {
  const [{ name, times }] = character.clips;
  const poses = keys.map((key) => ({ seconds: times[key], vertices: [...posedAt(character, key)] }));
  const work = new Workspace();
  try {
    work.write(fileName, bytes);
    work.write('expected.json', JSON.stringify({ clip: name, rest: [...character.body.mesh.positions], poses }));
    const files = [fileName, 'expected.json'].map((file) => join(work.folder, file));
    const call = ['--background', '--factory-startup', '--python', SCRIPT, '--', ...files];
    const { stdout, stderr } = spawnSync('blender', call, options);
    const report = /^REPORT (.*)$/m.exec(stdout);
    if (!report) throw new Error(`Blender did not import ${fileName}:\n${stderr}`);
    return JSON.parse(report[1]);
  } finally {
    work.remove();
  }
}
