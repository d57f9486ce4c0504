import { afterAll, describe, expect, test } from 'vitest';
import { ROLES } from '../../web/engine/choices.ts';
import { warningsOf } from '../../web/engine/work.ts';
import { exportModel } from '../../web/formats/write.ts';
import { Workspace } from './support/command.js';
import { core, expectClose, made, read, sample } from './support/engine.js';
import { editedGlb, figureObj } from './support/models.js';
import { edited, followed, jointAt, opened, sharingOf, tasks } from './support/studio.js';

const work = new Workspace();
afterAll(() => work.remove());

const person = sample('person', { binding: { method: 'nearest' } });
const roleOf = ({ body, labels }, name) => body.anatomy.roles[labels.names.indexOf(name)];
const through = async (format, character) =>
  (await read(`a.${format}`, (await exportModel(core, character, format)).bytes)).character;

test('the core knows every role that a user is offered', () => {
  const skeleton = { parents: ROLES.map(() => -1), positions: new Float64Array(3 * ROLES.length) };
  expect(core.anatomyOf(skeleton, 'creature', person.body.anatomy.upright, ROLES).roles).toEqual(ROLES);
});

describe('a file', () => {
  const winged = made(
    'rig',
    { character: person },
    { bodyType: 'creature', roles: [{ key: 'Neck', role: 'left-wing' }] },
  );

  test.each(['nxa', 'glb'])('of %s keeps an anatomy that the shape would not be read as', async (format) => {
    expect([winged.body.anatomy.body, roleOf(winged, 'Neck')]).toEqual(['creature', 'left-wing']);
    expect((await through(format, winged)).body.anatomy).toEqual(winged.body.anatomy);
  });

  test('with no map is read from its shape', async () => {
    const { body } = await through('fbx', winged);
    expect(body.anatomy.roles.toSorted()).toEqual(person.body.anatomy.roles.toSorted());
  });

  test("that is a VRM is read by the avatar's own bones", async () => {
    const swapped = editedGlb((await exportModel(core, person, 'vrm')).bytes, ({ extensions, nodes }) => {
      const { humanBones } = extensions.VRMC_vrm.humanoid;
      humanBones.head = humanBones.neck;
      delete humanBones.neck;
      for (const node of nodes) delete node.extras;
    });
    const { character } = await read('a.vrm', swapped);
    expect(['Chest', 'Neck', 'Head'].map((name) => roleOf(character, name))).toEqual(['spine', 'head', 'none']);
  });
});

describe('the command', () => {
  test('gives a humanoid its run wherever an elbow is pinned', () => {
    work.write('figure.obj', figureObj());
    const report = work.report('rig figure.obj -o rig.glb --body humanoid --pin LeftLowerArm=0.35,1.1,0 --motion run');
    expect([report.anatomy.body, report.clips[0].name]).toEqual(['humanoid', 'run']);
    expect(work.report('inspect rig.glb').motions).toContain('run');
  });

  test('names the role that a corrected body lacks', () => {
    const roles = [{ key: 'LeftFoot', role: 'none' }];
    expect(() => made('rig', { character: person }, { roles })).toThrow(
      'not a whole humanoid: no joint is its left-foot',
    );
  });
});

describe('the page', () => {
  test('corrects a role on both sides, and warns until the body is whole', async () => {
    const fitted = await opened('figure.obj', figureObj());
    const setting = (joint, role) => ({ kind: 'set-role', joint, role, mirrored: true });
    const lame = edited(fitted, setting('LeftFoot', 'none'));
    expect(warningsOf(lame).at(-1).message).toContain('left-foot, right-foot');
    const mended = edited(lame, setting('LeftToes', 'left-foot'));
    expect([mended.rig.shortfall, roleOf(mended.character, 'RightToes')]).toEqual([undefined, 'right-foot']);
  });

  test('stands a model anew if its markers say that it faces the other way', async () => {
    const fitted = await opened('figure.obj', figureObj());
    const backwards = edited(fitted, { kind: 'refit', choices: { stance: { forward: '-z' } } });
    const places = [
      [0, 1.58],
      [-0.7, 1.41],
      [-0.45, 1.41],
      [-0.1, 0.5],
      [0, 0.88],
    ];
    const clicks = places.map((place) => ({ point: [...place, -0.04], sight: [0, 0, 1] }));
    const marked = edited(backwards, { kind: 'place-markers', marking: { body: 'humanoid', mirrored: true, clicks } });
    expect(marked.base.stance.frame).toEqual({ up: 'y', forward: 'z' });
    expect(marked.rig.anatomy.upright).toEqual({ up: 'y', forward: 'z' });
    expectClose(jointAt(marked.character, 'RightHand'), [-0.7, 1.41, 0], 0.01);
  });

  test('keeps the skeleton that it was given, in a link too, until it is fitted again', async () => {
    const fitted = tasks.openSample('shark').work;
    const { fit } = fitted.recipe.given;
    const older = { ...fit, skeleton: { ...fit.skeleton, positions: fit.skeleton.positions.map((x) => 0.9 * x) } };
    const approved = { ...fitted, recipe: { ...fitted.recipe, given: { fit: older } } };
    const { address } = await tasks.writeLink(approved, sharingOf(approved), 'https://example.test/');
    const reopened = (await followed(address)).work;
    expect(reopened.rig.skeleton).toEqual(older.skeleton);
    expect(reopened.rig.anatomy).toEqual(fit.anatomy);
    expect(edited(reopened, { kind: 'refit', choices: {} }).rig.skeleton).toEqual(fit.skeleton);
  });
});
