import { spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { DOMParser } from '@xmldom/xmldom';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { COMMAND, Workspace } from './support/command.js';
import { figureGlb, figureGltf, figureObj, plainPng } from './support/models.js';

const work = new Workspace();
const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';
const triangles = (count) => TRIANGLE + 'f 1 2 3\n'.repeat(count);

beforeAll(async () => {
  work.write('figure.glb', await figureGlb());
  work.write('plain.obj', figureObj());
  work.write('empty.obj', '');
  work.write('folder/model.obj', figureObj());
  work.report('rig figure.glb -o rig.nxa');
  symlinkSync('.', join(work.folder, 'here'));
});
afterAll(() => work.remove());

test('each input gives what it would alone, in a folder that is made for them', () => {
  const result = work.run('rig plain.obj figure.glb folder/ -d new/rigs --format nxa');
  expect(result).toMatchObject({ status: 0, stderr: '' });
  expect(result.stdout).toContain('Wrote new/rigs/figure.nxa from figure.glb\n');
  expect(work.list('new/rigs')).toEqual(['figure.nxa', 'folder.nxa', 'plain.nxa']);
  expect(work.read('new/rigs/figure.nxa').equals(work.read('rig.nxa'))).toBe(true);
});

test('goes on past inputs that cannot be read or bound, and names each', () => {
  const { status, stdout, stderr } = work.run('bind empty.obj missing.glb plain.obj rig.nxa -d bound --json');
  expect(status).toBe(1);
  expect(stderr).toMatch(
    /^sinew: empty.obj: The file is empty.\nsinew: missing.glb: no such .+\nsinew: plain.obj: .+\n$/,
  );
  expect(JSON.parse(stdout)).toMatchObject({
    written: 1,
    refused: 3,
    results: [
      { input: 'empty.obj', error: { code: 'truncated', message: 'empty.obj: The file is empty.' } },
      { input: 'missing.glb', error: { code: 'bad-input' } },
      { input: 'plain.obj', error: { message: expect.stringContaining('no skeleton') } },
      { input: 'rig.nxa', output: 'bound/rig.glb', joints: 23, warnings: [] },
    ],
  });
  expect(work.list('bound')).toEqual(['rig.glb']);
});

test('inputs of one name get numbers, which spare the names of others', () => {
  const inputs = ['a/hero.obj', 'b/Hero.OBJ', 'b/hero-2.obj', 'c/hero.obj'];
  inputs.forEach((name, index) => work.write(name, triangles(index + 1)));
  const outputs = work.report(`convert ${inputs.join(' ')} -d named`).results.map(({ output }) => output);
  expect(outputs).toEqual(['named/hero.glb', 'named/Hero-3.glb', 'named/hero-2.glb', 'named/hero-4.glb']);
  expect(outputs.map((output) => work.report(`inspect ${output}`).triangles)).toEqual([1, 2, 3, 4]);
});

test('a warning names its input', () => {
  work.write('bare.obj', `mtllib lost.mtl\n${triangles(1)}`);
  expect(work.run('convert bare.obj -d warned').stderr).toMatch(/^sinew: warning: bare.obj: .*lost.mtl/);
});

test.each([
  [2, 'rig plain.obj figure.glb -d .', 'would replace the input figure.glb'],
  [2, 'rig figure.glb -d here', 'would replace the input figure.glb'],
  [2, 'rig plain.obj later/plain.glb -d later', 'would replace the input later/plain.glb'],
  [2, 'rig folder/rig.obj -d . --format nxa --motion rig.nxa', 'would replace the input rig.nxa'],
  [2, 'rig folder -d folder/out', 'lies in the input folder'],
  [2, 'rig plain.obj figure.glb', 'or several with --output-folder'],
  [2, 'rig plain.obj -d out -o out.glb', 'cannot both be given'],
  [2, 'rig plain.obj -o out.glb --format nxa', '--format needs --output-folder'],
  [2, 'rig plain.obj -o out.glb --sheet', '--sheet needs --output-folder'],
  [2, 'rig plain.obj -d out --pin Hips', '--pin must be'],
  [2, 'sample person unicorn -d out', 'takes one of'],
  [1, 'rig plain.obj figure.glb -d out --motion missing.bvh', 'missing.bvh: no such file'],
  [1, 'rig plain.obj figure.glb -d empty.obj', 'empty.obj: file already exists'],
])('status %i for "%s", with one line and nothing written', (status, line, words) => {
  const before = work.list();
  const result = work.run(line);
  expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(/^sinew: [^\n]+\n$/) });
  expect(result.stderr).toContain(words);
  expect(work.list()).toEqual(before);
});

test('a terminal is shown each stage, which is erased before the next line', () => {
  // Node cannot open a terminal, and the toolchain's Python can.
  const inTerminal = ['-c', 'import pty, sys; pty.spawn(sys.argv[1:])', process.execPath, COMMAND];
  const { stdout } = spawnSync('python3', [...inTerminal, 'rig', 'empty.obj', 'plain.obj', '-d', 'shown'], {
    cwd: work.folder,
    encoding: 'utf8',
    env: { ...process.env, TERM: 'xterm' },
  });
  expect(stdout).toMatch(/reading +1\/2 empty.obj.*fitting.*binding \d+% +2\/2 plain.obj.*writing/s);
  const leftOnScreen = stdout.split('\r\n').map((line) => line.split('\r\x1b[K').at(-1));
  expect(leftOnScreen).toEqual([
    expect.stringContaining('sinew: empty.obj: The file is empty.'),
    'Wrote shown/plain.glb from plain.obj',
    'Wrote 1 of 2 files',
    '',
  ]);
});

test('a folder of models stands for each, with its own side files, and --sheet shows them', async () => {
  const { gltf, bin } = await figureGltf('scene.bin', 'skin.png');
  const skin = plainPng(0, 255, 0);
  const files = {
    'a/scene.gltf': gltf,
    'a/scene.bin': bin,
    'a/maps/skin.png': skin,
    'b/scene.gltf': gltf,
    'b/scene.bin': bin,
  };
  for (const [name, contents] of Object.entries(files)) work.write(`cast/${name}`, contents);
  work.write('cast/<img src="">.obj', '');
  work.report('convert rig.nxa -o cast/stroll.bvh');
  work.write('cast/unnamed.bvh', work.read('cast/stroll.bvh'));

  const { status, stdout } = work.run('rig cast -d rigged --sheet --motion cast/stroll.bvh --json');
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    sheet: 'rigged/sheet.html',
    results: [
      { input: 'cast/<img src="">.obj', error: { code: 'truncated' } },
      { output: 'rigged/a-scene.glb', clips: [{ name: 'stroll' }], warnings: [] },
      { output: 'rigged/b-scene.glb', warnings: [{ code: 'textures-missing' }] },
      { input: 'cast/unnamed.bvh', error: { message: expect.stringContaining('name it with --motion') } },
    ],
  });
  expect(work.read('rigged/a-scene.glb').includes(skin)).toBe(true);

  const page = new DOMParser().parseFromString(work.read('rigged/sheet.html').toString(), 'text/html');
  const all = (tag) => Array.from(page.getElementsByTagName(tag));
  expect(all('h3').map(({ textContent }) => textContent)).toEqual(['b-scene.glb', 'a-scene.glb']);
  expect(all('strong').map(({ textContent }) => textContent)).toEqual(['<img src="">.obj', 'unnamed.bvh']);
  expect(all('img').map((image) => image.getAttribute('src').split(',')[0])).toEqual(
    Array(2).fill('data:image/png;base64'),
  );
  expect(all('script')).toEqual([]);
});
