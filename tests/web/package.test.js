// What `npm pack` gives, installed in an empty folder. OLDEST_NODE names the Node to use it under.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { BoxGeometry } from 'three';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Workspace } from './support/command.js';
import { documentOf, figureObj, io } from './support/models.js';
import { startServing } from './support/serving.js';
import { gltfIssues } from './support/validator.js';

const NODE = process.env.OLDEST_NODE ?? process.execPath;
const work = new Workspace();
const inFolder = (name) => join(work.folder, name);
const sinew = inFolder('node_modules/.bin/sinew');
let packed;

/** With nothing on the path but Node, and so no compiler. */
function asUser(program, ...args) {
  return execFileSync(program, args, { cwd: work.folder, env: { PATH: inFolder('bin') }, encoding: 'utf8' });
}

beforeAll(() => {
  const npm = (cwd, ...args) => execFileSync('npm', [...args, '--loglevel=error'], { cwd, encoding: 'utf8' });
  [packed] = JSON.parse(npm('.', 'pack', '--ignore-scripts', '--json', '--pack-destination', work.folder));
  work.write('package.json', '{ "type": "module" }');
  npm(work.folder, 'install', '--prefer-offline', '--no-audit', '--no-fund', `./${packed.filename}`);
  mkdirSync(inFolder('bin'));
  symlinkSync(NODE, inFolder('bin/node'));
  work.write('hero.obj', figureObj());
});
afterAll(() => work.remove());

test('holds what is built and its manual, and no sources', () => {
  const others = packed.files
    .map(({ path }) => path)
    .filter((path) => !/^(dist\/(cli|library|wasm|web)|docs)\//.test(path));
  expect(others.sort()).toEqual(['LICENSE', 'README.md', 'package.json']);
});

test('its command rigs a mesh, on one thread or several', async () => {
  expect(JSON.parse(asUser(sinew, 'rig', 'hero.obj', '-o', 'one.glb', '--json'))).toMatchObject({
    joints: 23,
    bound: true,
  });
  expect(await gltfIssues(work.read('one.glb'))).toEqual([]);
  asUser(sinew, 'rig', 'hero.obj', '-o', 'two.glb', '--threads', '2');
  expect(work.read('two.glb').equals(work.read('one.glb'))).toBe(true);
});

test('its command finds the Draco decoder, which is not bundled', async () => {
  io.registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
  const { document } = documentOf(new BoxGeometry());
  document.createExtension(KHRDracoMeshCompression).setRequired(true);
  work.write('small.glb', await io.writeBinary(document));
  expect(JSON.parse(asUser(sinew, 'inspect', 'small.glb', '--json')).triangles).toBe(12);
});

test('its command serves the page', async () => {
  const server = await startServing(sinew, NODE);
  try {
    expect(await (await fetch(server.url)).text()).toBe(readFileSync('dist/web/index.html', 'utf8'));
  } finally {
    await server.stop();
  }
});

test("the manual's example type-checks strictly against it, and runs", async () => {
  const [, example] = /```ts\n(.*?)```/s.exec(readFileSync('docs/library.md', 'utf8'));
  const misuse = `
    // @ts-expect-error
    export const misspelt = () => sinew.rig(mesh, { body: 'humanoids' });
    // @ts-expect-error
    export const forgotten = () => sinew.write(sinew.rig(mesh), 'glb');`;
  work.write('example.ts', example + misuse);
  const compilerOptions = {
    strict: true,
    exactOptionalPropertyTypes: true,
    noUncheckedIndexedAccess: true,
    verbatimModuleSyntax: true,
    module: 'NodeNext',
    target: 'ES2022',
    lib: ['ES2022'],
    types: ['node'],
    typeRoots: [resolve('node_modules/@types')],
  };
  work.write('tsconfig.json', JSON.stringify({ compilerOptions, files: ['example.ts'] }));
  asUser(process.execPath, resolve('node_modules/typescript/bin/tsc'));

  expect(asUser(NODE, 'example.js')).toBe('23 joints, with walk and wave\n');
  expect(await gltfIssues(work.read('hero-rigged.glb'))).toEqual([]);
});
