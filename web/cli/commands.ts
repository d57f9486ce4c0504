import { stat } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { type Core, MOST_THREADS, loadCore } from '../engine/core.ts';
import { SinewError } from '../engine/errors.ts';
import { type Motion, type Outcome, Pipeline } from '../engine/pipeline.ts';
import { BUILT_IN_MOTIONS, METRES_PER_UNIT, type Sample, type Settings } from '../engine/settings.ts';
import type { Character } from '../engine/types.ts';
import { preloadReader } from '../formats/read.ts';
import type { CommandCall, Options } from './arguments.ts';
import { load, save } from './files.ts';
import type { CommandName } from './grammar.ts';
import { type Report, reportBindQuats, reportInspection, reportWritten } from './reports.ts';
import { editSoftTissue } from './soft-tissue.ts';
import { parseEnvelope, parseMatch, parsePin } from './values.ts';

function settingsOf(options: Options): Settings {
  return {
    stance: { up: options.up, forward: options.forward, metresPerUnit: options.unit && METRES_PER_UNIT[options.unit] },
    keepPlacement: options['keep-placement'],
    bodyType: options.body === 'auto' ? undefined : options.body,
    pins: options.pin?.map(parsePin),
    matches: options.map?.map(parseMatch),
    bind: { method: options.method, resolution: options.resolution, maxInfluences: options['max-influences'] },
    namedEnvelopes: options.envelope?.map(parseEnvelope),
    motion: { inPlace: options['in-place'], mirror: options.mirror },
  };
}

/** Keeps only the clips that `--clip` names, each of which one of the characters must have. */
function withChosenClips(characters: Character[], names: string[] | undefined): Character[] {
  if (!names) return characters;
  const available = characters.flatMap(({ clips }) => clips.map((clip) => clip.name));
  const missing = names.find((name) => !available.includes(name));
  if (missing !== undefined) {
    const present =
      available.length > 0 ? `the clips are ${available.map((name) => `"${name}"`).join(', ')}` : 'there are none';
    throw new SinewError('bad-input', `There is no clip "${missing}"; ${present}.`);
  }
  return characters.map((character) => ({
    ...character,
    clips: character.clips.filter((clip) => names.includes(clip.name)),
  }));
}

async function loadMotions(core: Core, sources: string[], clipNames: string[] | undefined): Promise<Motion[]> {
  const motions: (string | Character)[] = [];
  for (const source of sources.filter((name) => name !== 'none')) {
    const motion = BUILT_IN_MOTIONS.find((name) => name === source) ?? (await load(core, source)).character;
    if (typeof motion !== 'string' && motion.clips.length === 0)
      throw new SinewError('unsupported', `${source}: The file has no clips.`);
    motions.push(motion);
  }
  const chosen = withChosenClips(
    motions.filter((motion) => typeof motion !== 'string'),
    clipNames,
  );
  return motions.map((motion) => (typeof motion === 'string' ? motion : chosen.shift()!));
}

type WritingCommand = Exclude<CommandName, 'inspect' | 'bindquats'>;

async function produce(
  core: Core,
  pipeline: Pipeline,
  command: WritingCommand,
  operand: string,
  options: Options,
): Promise<Outcome> {
  const motions = async (sources: string[] | undefined) => {
    const loaded = await loadMotions(core, sources ?? [], options.clip);
    return sources && loaded;
  };
  if (command === 'sample') return pipeline.sample(operand as Sample, await motions(options.motion));

  const { character, warnings } = await load(core, operand, { skipClips: command === 'rig' });
  const input = { character, warnings };
  switch (command) {
    case 'rig':
      return pipeline.rig(input, await motions(options.motion));
    case 'bind':
      return pipeline.bind(pipeline.place(input));
    case 'dyna':
      return editSoftTissue(core, pipeline, pipeline.place(input), options);
    case 'retarget':
      return pipeline.addMotions(pipeline.place(input), await loadMotions(core, [options.from!], options.clip));
    case 'convert':
      return pipeline.place({ character: withChosenClips([character], options.clip)[0]!, warnings });
  }
}

/** Starting threads takes about 90 ms, which only the binding of a large model wins back. */
async function threadsWorthStarting({ command, operand }: CommandCall): Promise<number> {
  const LARGE_FILE_BYTES = 8e6;
  const large =
    (command === 'rig' || command === 'bind') &&
    (await stat(operand).catch(() => ({ size: 0 }))).size > LARGE_FILE_BYTES;
  return large ? Math.min(availableParallelism(), MOST_THREADS) : 1;
}

export async function runCommand(call: CommandCall): Promise<Report> {
  const { command, operand, options } = call;
  const threads = options.threads ?? (await threadsWorthStarting(call));
  const [core] = await Promise.all([loadCore(threads), preloadReader(operand)]);
  if (command === 'inspect') return reportInspection(core, await load(core, operand));
  if (command === 'bindquats') return reportBindQuats(core, await load(core, operand));

  const pipeline = new Pipeline(core, settingsOf(options));
  const produced = await produce(core, pipeline, command, operand, options);
  const outcome = options['bake-tissue'] ? pipeline.bakeSoftTissue(produced) : produced;
  await save(core, options.output!, outcome.character);
  return reportWritten(options.output!, outcome);
}
