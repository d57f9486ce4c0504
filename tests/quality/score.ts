// `./run score`: scores the built command against a folder of rigs. docs/quality.md says how.
import { readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { parseArgs } from 'node:util';
import { type Score, mean } from './numbers.ts';
import { io, rigOf } from './rig.ts';
import { trialsWith } from './trials.ts';

const USAGE = 'Usage: ./run score FOLDER [--motions FOLDER] [--trials REGEX] [--rigs REGEX] [--json]';

function glbFilesIn(folder: string): string[] {
  const names = readdirSync(folder).filter((name) => /\.glb$/i.test(name));
  return names.sort().map((name) => join(folder, name));
}

/** Each figure's, over the scores that have it. */
function meansOf(scores: Score[]): Score {
  const figures = new Set(scores.flatMap((score) => Object.keys(score)));
  return Object.fromEntries([...figures].map((figure) => [figure, mean(scores.flatMap((one) => one[figure] ?? []))]));
}

function lineOf(title: string, score: Score): string {
  return [title.padEnd(56), ...Object.entries(score).map(([figure, x]) => `${figure} ${x.toFixed(2)}`)].join('  ');
}

/** Gives the exit status. */
async function main(): Promise<number> {
  const { positionals, values } = parseArgs({
    allowPositionals: true,
    options: {
      motions: { type: 'string' },
      trials: { type: 'string', default: '' },
      rigs: { type: 'string', default: '' },
      json: { type: 'boolean' },
    },
  });
  if (positionals.length !== 1) throw new Error(USAGE);
  const trials = trialsWith(values.motions ? glbFilesIn(values.motions) : []).filter(({ name }) =>
    new RegExp(values.trials).test(name),
  );
  const paths = glbFilesIn(positionals[0]!).filter((path) => new RegExp(values.rigs).test(parse(path).name));
  const rows: { trial: string; rig: string; score: Score }[] = [];
  let failed = 0;
  for (const path of paths) {
    const name = parse(path).name;
    for (const trial of trials) {
      try {
        const rig = rigOf(await io.read(path));
        if (rig.triangles.length === 0) throw new Error('the file has no skinned mesh');
        const score = await trial.score(rig);
        if (!score) continue;
        if (!Object.values(score).every(Number.isFinite)) throw new Error('a figure is not a number');
        rows.push({ trial: trial.name, rig: name, score });
        if (!values.json) console.log(lineOf(`${name}, ${trial.name}`, score));
      } catch (error) {
        failed++;
        console.error(`${name}, ${trial.name}: ${(error as Error).message.trim().split('\n').at(-1)!}`);
      }
    }
  }
  if (rows.length + failed === 0) throw new Error('There is nothing to score: no GLB file or no trial was chosen.');
  const means = Array.from(
    Map.groupBy(rows, ({ trial }) => trial.split(':')[0]!),
    ([trial, group]) => ({ trial, count: group.length, score: meansOf(group.map(({ score }) => score)) }),
  );
  if (values.json) console.log(JSON.stringify({ rows, means, failed }));
  else for (const { trial, count, score } of means) console.log(lineOf(`Mean of ${count}, ${trial}`, score));
  return failed > 0 ? 1 : 0;
}

process.exitCode = await main().catch((error: unknown) => {
  console.error((error as Error).message);
  return 2;
});
