// Times the built command as whole processes, on files that it makes: many clips, and one long capture.
// usage: node tests/benchmarks/commands.js [COMMAND]   COMMAND is another build's sinew.js, to measure in its place.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const BUILT = fileURLToPath(new URL('../../dist/cli/sinew.js', import.meta.url));
const measured = process.argv[2] ?? BUILT;
const folder = mkdtempSync(join(tmpdir(), 'sinew-bench-'));
const at = (name) => join(folder, name);

/** A person with fingers, in centimetres: 31 joints and 7 end sites, as in the CMU database. */
function performer() {
  const chain = (...offsets) => offsets.reduceRight((children, offset) => [{ offset, children }], [])[0];
  const sides = (limb) => [1, -1].map(limb);
  const leg = (x) => chain([0, 0, 0], [9 * x, -9, 0], [0, -42, 0], [0, -41, 0], [0, -5, 13], [0, 0, 6]);
  const hand = (x) => [chain([0, 0, 0], [5 * x, 0, 0], [4 * x, 0, 0]), chain([0, 0, 0], [3 * x, 0, 3])];
  const on = (first, last) => {
    let end = first;
    while (end.children[0]) end = end.children[0];
    end.children = last;
    return first;
  };
  const arm = (x) => on(chain([0, 0, 0], [19 * x, 14, 0], [28 * x, 0, 0], [24 * x, 0, 0]), hand(x));
  const neck = chain([0, 0, 0], [0, 18, 0], [0, 9, 0], [0, 10, 0]);
  const trunk = on(chain([0, 0, 0], [0, 13, 0], [0, 13, 0]), [neck, ...sides(arm)]);
  return { offset: [0, 0, 0], children: [...sides(leg), trunk] };
}

/** A walk of a kind, in which every channel moves. */
function capture(seconds, rate, phase) {
  let joints = 0;
  const written = ({ offset, children }, keyword) => {
    if (children.length === 0) return `End Site\n{\nOFFSET ${offset.join(' ')}\n}`;
    const positions = keyword === 'ROOT' ? '6 Xposition Yposition Zposition' : '3';
    const head = `${keyword} j${joints++}\n{\nOFFSET ${offset.join(' ')}\nCHANNELS ${positions} Zrotation Yrotation Xrotation`;
    return [head, ...children.map((child) => written(child, 'JOINT')), '}'].join('\n');
  };
  const hierarchy = written(performer(), 'ROOT');
  const rows = Array.from({ length: seconds * rate }, (_, frame) => {
    const turn = (2 * Math.PI * frame) / rate + phase;
    const angles = Array.from({ length: 3 * joints }, (_, channel) => 2 * Math.sin(turn + channel));
    for (const [thigh, arm, sign] of [
      [2, 18, 1],
      [7, 25, -1],
    ]) {
      angles[3 * thigh + 2] = 25 * sign * Math.cos(turn);
      angles[3 * thigh + 5] = 50 * Math.max(0, sign * Math.sin(turn)) ** 2;
      angles[3 * arm] = -85 * sign;
    }
    return [0, 95 + 2 * Math.cos(2 * turn), (130 * frame) / rate, ...angles].map((x) => x.toFixed(4)).join(' ');
  });
  return `HIERARCHY\n${hierarchy}\nMOTION\nFrames: ${rows.length}\nFrame Time: ${1 / rate}\n${rows.join('\n')}\n`;
}

function run(command, ...args) {
  const usage = `import { writeFileSync } from 'node:fs';
    process.on('exit', () => writeFileSync(${JSON.stringify(at('usage'))}, String(process.resourceUsage().maxRSS)));`;
  const start = performance.now();
  const options = ['--import', `data:text/javascript,${encodeURIComponent(usage)}`];
  const { status, stderr } = spawnSync(process.execPath, [...options, command, ...args], { encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  return { seconds: (performance.now() - start) / 1000, megabytes: Number(readFileSync(at('usage'))) / 1024 };
}

const median = (...args) => [0, 1, 2].map(() => run(measured, ...args)).sort((a, b) => a.seconds - b.seconds)[1];

try {
  const [person, output] = [at('person.glb'), ['-o', at('out.glb')]];
  run(BUILT, 'sample', 'person', '--motion', 'none', '-o', person);
  const takes = Array.from({ length: 100 }, (_, take) => {
    writeFileSync(at(`${take}.bvh`), capture(10, 30, take));
    return ['--from', at(`${take}.bvh`)];
  }).flat();
  run(BUILT, 'retarget', person, ...takes, '-o', at('library.glb'));
  writeFileSync(at('long.bvh'), capture(600, 120, 0));

  const rig = median('rig', person, ...output);
  const show = (name, { seconds, megabytes }) =>
    console.log(
      `${name.padEnd(40)}${seconds.toFixed(2).padStart(6)} s${(seconds / rig.seconds).toFixed(1).padStart(6)} rigs` +
        `${megabytes.toFixed(0).padStart(6)} MB`,
    );
  show('rig', rig);
  show('retarget 100 clips of 10 s, one GLB', median('retarget', person, '--from', at('library.glb'), ...output));
  show('retarget 10 minutes at 120 Hz', median('retarget', person, '--from', at('long.bvh'), ...output));
  show('retarget 100 clips of 10 s, a BVH each', median('retarget', person, ...takes, ...output));
} finally {
  rmSync(folder, { recursive: true });
}
