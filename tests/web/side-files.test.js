import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { afterAll, describe, expect, test } from 'vitest';
import { BUNDLE_LIMITS } from '../../web/formats/bundle.ts';
import { modelsAmong } from '../../web/formats/kinds.ts';
import { readModel } from '../../web/formats/read.ts';
import { Workspace } from './support/command.js';
import { daeOf } from './support/dae.js';
import { core, read } from './support/engine.js';
import { FbxScene } from './support/fbx.js';
import { figureGlb, figureGltf, plainPng } from './support/models.js';
import { RESAVINGS } from './support/reading.js';

const { gltf, bin, png } = await figureGltf('Données 1.bin', 'maps/Skin.png');
const whole = (await read('figure.glb', await figureGlb())).character;
const zipOf = (files) => zipSync(Object.fromEntries(Object.entries(files).map(([name, x]) => [name, Buffer.from(x)])));

describe('a glTF', () => {
  const sideFiles = { 'données 1.BIN': bin, 'skin.png': png };

  test.each([['nothing changed', (text) => text], ...RESAVINGS.slice(0, 3)])(
    'with %s reads as its GLB does',
    async (_, resave) => expect((await read('a.GLTF', resave(gltf), sideFiles)).character).toEqual(whole),
  );

  test('may hold its data and images as data URIs', async () => {
    const inline = (bytes) => `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`;
    const json = JSON.parse(gltf);
    json.buffers[0].uri = inline(bin);
    json.images = [{ uri: inline(png) }];
    expect((await read('a.gltf', JSON.stringify(json))).character).toEqual(whole);
  });

  test('goes on without a texture, and names it', async () => {
    expect((await read('a.gltf', gltf, { 'données 1.bin': bin })).warnings).toMatchObject([
      { code: 'textures-missing', message: expect.stringContaining('maps/Skin.png') },
    ]);
  });

  test.each([
    [gltf, {}, 'another file, Données 1.bin, which must come with it'],
    [gltf, { 'données 1.bin': bin.subarray(0, 100) }, 'truncated: it has 100 of'],
    [gltf.slice(0, 50), sideFiles, 'truncated'],
    ['<html>Not found</html>', sideFiles, 'not a glTF file'],
  ])('refusal %# names its cause', async (text, files, words) => {
    await expect(read('a.gltf', text, files)).rejects.toThrow(words);
  });

  test('is refused before a side file that is too large is read', async () => {
    const findSideFile = async () => ({ size: core.limits().fileBytes });
    await expect(readModel(core, 'a.gltf', new Blob([gltf]), { findSideFile })).rejects.toThrow('with its side files');
  });
});

describe('a ZIP', () => {
  const files = { 'Héros/a.gltf': gltf, 'Héros/Données 1.bin': bin, 'Héros/Maps/skin.PNG': png };

  test('gives its one model, with the nearest of the textures of one name, whatever else is in it', async () => {
    const other = plainPng(0, 0, 0);
    const clutter = { 'maps/Skin.png': other, 'Héros/Skin.png': other, '__MACOSX/Héros/._a.gltf': 'x', 'a.txt': 'x' };
    const { format, character } = await read('hero.ZIP', zipOf({ ...clutter, ...files }));
    expect([format, character]).toEqual(['gltf', whole]);
  });

  /** Its texture's name is those bytes, with no flag to say what they are. */
  const naming = (name, others) => {
    const standIn = '?'.repeat(name.length);
    const text = Buffer.from(zipOf({ ...others, [`${standIn}.png`]: png })).toString('latin1');
    return Buffer.from(
      text.replaceAll(standIn, () => name.toString('latin1')),
      'latin1',
    );
  };
  // Its second letter ends in the byte of a backslash.
  const shiftJis = Buffer.from('94a7955c96ca', 'hex');

  test.each([
    ['UTF-8', '肌表面', Buffer.from('肌表面')],
    ['Shift-JIS', '肌表面', shiftJis],
    ['GBK', '皮肤', Buffer.from('c6a4b7f4', 'hex')],
    ['CP437', 'métal', Buffer.from('6d8274616c', 'hex')],
  ])('keeps a texture that is named in %s', async (_, name, bytes) => {
    const zip = naming(bytes, { 'a.gltf': gltf.replace('maps/Skin', encodeURI(name)), 'Données 1.bin': bin });
    expect(await read('hero.zip', zip)).toMatchObject({
      warnings: [],
      character: { appearance: { images: [{ bytes: png }] } },
    });
  });

  test('keeps a texture that an MTL too names in Shift-JIS', async () => {
    const obj = 'mtllib a.mtl\nusemtl Skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';
    const mtl = Buffer.concat([Buffer.from('newmtl Skin\nmap_Kd '), shiftJis, Buffer.from('.png')]);
    const { character } = await read('hero.zip', naming(shiftJis, { 'a.obj': obj, 'a.mtl': mtl }));
    expect(character.appearance.images).toMatchObject([{ bytes: png }]);
  });

  /** Makes the first entry declare that size. */
  const declaring = (size, level) => {
    const zip = Buffer.from(zipSync({ 'a.gltf': Buffer.from(gltf) }, { level }));
    zip.writeUInt32LE(size, zip.indexOf('PK\x01\x02') + 24);
    return zip;
  };
  const locked = () => {
    const zip = Buffer.from(zipOf(files));
    zip[zip.indexOf('PK\x01\x02') + 8] |= 1;
    return zip;
  };
  const tooMany = Object.fromEntries(Array.from({ length: BUNDLE_LIMITS.files + 1 }, (_, i) => [`${i}.txt`, '']));

  test.each([
    [zipOf({ ...files, 'b.obj': 'x' }), 'it holds 2 (Héros/a.gltf, b.obj); open one of them'],
    [zipOf({ 'inner.zip': zipOf(files) }), 'it holds none'],
    [zipOf({ 'inner.glb': zipOf(files) }), 'an archive in its turn'],
    [zipOf(files).subarray(0, 500), 'The ZIP file is truncated'],
    [locked(), 'has a password'],
    [zipOf(tooMany), `at most ${BUNDLE_LIMITS.files}`],
    [
      declaring(BUNDLE_LIMITS.expandedBytes + 1, 0),
      `bytes unpacked, and Sinew takes at most ${BUNDLE_LIMITS.expandedBytes}`,
    ],
    [declaring(50, 9), 'The ZIP file is damaged: a.gltf cannot be unpacked'],
    // Unpacking it would find that it is damaged.
    [declaring(core.limits().fileBytes + 1, 9), `This needs ${core.limits().fileBytes + 1} bytes, and`],
  ])('refusal %# names its cause', async (zip, words) => {
    await expect(read('hero.zip', zip)).rejects.toThrow(words);
  });
});

test('of dropped files, an archive is opened only if no model is among them', () => {
  const among = (...paths) => modelsAmong(paths.map((path) => new File([], path))).map(({ name }) => name);
  expect(among('hero/a.FBX', 'hero/old.zip', 'hero/a.png')).toEqual(['a.FBX']);
  expect(among('old.zip', 'notes.txt')).toEqual(['old.zip']);
});

test('no format follows a reference onto the network', async () => {
  let requests = 0;
  const server = createServer((_, response) => response.end(png, () => requests++)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}/far.png`;
  const fbx = new FbxScene();
  const mesh = fbx.model('Body', 'Mesh');
  fbx.polygon(mesh, [[0, 0, 0, 1, 0, 0, 0, 1, 0]], [0, 1, ~2]);
  fbx.paint(mesh, url);
  const models = {
    'a.gltf': gltf.replace('maps/Skin.png', url),
    'a.dae': daeOf().replace(/file:[^<]*/, url),
    'a.fbx': fbx.binary(),
    'a.obj': `mtllib ${url}\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n`,
  };
  for (const [name, contents] of Object.entries(models)) {
    const { warnings } = await read(name, contents, { 'données 1.bin': bin });
    expect(warnings).toMatchObject([{ message: expect.stringContaining(url) }]);
  }
  await once(server.close(), 'close');
  expect(requests).toBe(0);
});

describe('the command', () => {
  const work = new Workspace();
  afterAll(() => work.remove());

  test('makes the same of a model, of its folder and of a ZIP of that', () => {
    const files = { 'hero/a.gltf': gltf, 'hero/données 1.bin': bin, 'hero/Textures/SKIN.png': png };
    for (const [path, contents] of Object.entries({ ...files, 'hero.zip': zipOf(files) })) work.write(path, contents);
    const [first, ...others] = ['hero/a.gltf', 'hero', 'hero.zip'].map((input) => {
      expect(work.report(`convert ${input} -o out.nxa`)).toMatchObject({ images: 1, warnings: [] });
      return work.read('out.nxa');
    });
    expect(others.map((bytes) => bytes.equals(first))).toEqual([true, true]);
  });

  test('follows neither a path nor a link out of the folder', () => {
    work.write('outside/data.bin', bin);
    work.write('inside/empty.txt', '');
    symlinkSync(join(work.folder, 'outside'), join(work.folder, 'inside/linked'));
    symlinkSync(join(work.folder, 'outside/data.bin'), join(work.folder, 'inside/data.bin'));
    for (const uri of ['../outside/data.bin', `${work.folder}/outside/data.bin`, 'linked/data.bin', 'data.bin']) {
      work.write('inside/a.gltf', gltf.replace(encodeURI('Données 1.bin'), uri));
      for (const input of ['inside/a.gltf', 'inside']) {
        expect(work.run(`inspect ${input}`)).toMatchObject({ status: 1, stderr: expect.stringContaining(uri) });
      }
    }
  });

  test("keeps a loader's remarks out of its own output", () => {
    work.write('sail.dae', daeOf());
    const { stdout, stderr } = work.run('inspect sail.dae --json');
    expect([JSON.parse(stdout).format, stderr]).toEqual(['dae', '']);
  });
});
