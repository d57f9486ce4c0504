// The rows of docs/quality.md. Each hides something of a rig from the built command, and scores what comes back.
import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, parse } from 'node:path';
import type { Document } from '@gltf-transform/core';
import { Matrix4 } from 'three';
import { TURN, damaged, moved } from './damage.ts';
import { isHumanoid, scoreJoints } from './joints.ts';
import { SAMPLES_A_SECOND, scoreMotion } from './motion.ts';
import type { Score } from './numbers.ts';
import { type Rig, fileOf, framesOf, io, rigOf } from './rig.ts';
import { SITUATIONS, type Situation, meshOf } from './situations.ts';
import { scoreWeights } from './weights.ts';

const COMMAND = join(import.meta.dirname, '../../dist/cli/sinew.js');

export interface Trial {
  name: string;
  /** Nothing, for a rig that it does not apply to. */
  score: (rig: Rig) => Promise<Score | undefined>;
}

/** Runs the command on files whose names tell it nothing. */
async function sinew(words: string[], rig: Rig, motion?: Document): Promise<Document> {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'sinew-score-'));
  await io.write(join(folder.path, 'in.glb'), fileOf(rig));
  if (motion) await io.write(join(folder.path, 'motion.glb'), motion);
  const call = [COMMAND, ...words, 'in.glb', '-o', 'out.glb', '--keep-placement'];
  execFileSync(process.execPath, call, { cwd: folder.path, stdio: 'pipe' });
  return await io.read(join(folder.path, 'out.glb'));
}

const numbered = (rig: Rig) => ({ ...rig, joints: rig.joints.map((joint, j) => ({ ...joint, name: `j${j}` })) });
const asItIs = (rig: Rig) => rig;

function binding(method: string, spoil = asItIs): Trial['score'] {
  return async (named) => {
    const rig = numbered(named);
    const output = await sinew(['bind', '--method', method], {
      ...spoil(rig),
      weights: rig.points.map(() => [[0, 1]]),
    });
    return scoreWeights(rig, rigOf(output));
  };
}

function fitting(spoil = asItIs, matrix = new Matrix4()): Trial['score'] {
  return async (rig) => {
    const output = await sinew(['rig'], { ...moved(spoil(rig), matrix), joints: [] });
    return scoreJoints(rig, moved(rigOf(output), matrix.clone().invert()));
  };
}

/** The whole is also turned about the vertical. */
function situated(situate: (rig: Rig) => Situation): Trial['score'] {
  const matrix = new Matrix4().makeRotationY(0.65);
  return async (rig) => {
    if (!isHumanoid(rig.joints)) return undefined;
    const situation = situate(rig);
    const output = await sinew(['rig'], { ...moved(meshOf(situation), matrix), joints: [] });
    return scoreJoints(situation.reference, moved(rigOf(output), matrix.clone().invert()));
  };
}

function retargeting(path: string): Trial['score'] {
  return async (rig) => {
    if (!isHumanoid(rig.joints)) return undefined;
    const wanted = framesOf(await io.read(path), SAMPLES_A_SECOND);
    if (!isHumanoid(wanted[0]!)) throw new Error("the motion's limbs do not have a humanoid's names");
    const motion = await io.read(path);
    motion
      .getRoot()
      .listNodes()
      .forEach((node, n) => node.setName(`n${n}`));
    const output = await sinew(['retarget', '--from', 'motion.glb'], numbered(rig), motion);
    const frames = framesOf(output, SAMPLES_A_SECOND).map((frame) =>
      rig.joints.map((joint, j) => ({ ...joint, at: frame.find(({ name }) => name === `j${j}`)!.at })),
    );
    return scoreMotion(wanted, frames, rig.joints);
  };
}

/** Trials whose names agree up to a colon share a mean. */
export function trialsWith(motionPaths: string[]): Trial[] {
  return [
    { name: 'bind heat', score: binding('heat') },
    { name: 'bind heat, damaged', score: binding('heat', damaged) },
    ...['surface', 'nearest', 'geodesic', 'envelope'].map((method) => ({
      name: `bind ${method}`,
      score: binding(method),
    })),
    { name: 'fit', score: fitting() },
    { name: 'fit, damaged', score: fitting(damaged) },
    { name: 'fit, turned', score: fitting(asItIs, TURN) },
    ...Object.entries(SITUATIONS).map(([name, situate]) => ({ name: `situations: ${name}`, score: situated(situate) })),
    ...motionPaths.map((path) => ({ name: `retarget: ${parse(path).name}`, score: retargeting(path) })),
  ];
}
