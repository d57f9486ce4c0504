import { stat } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { withChosenClips } from '../engine/chosen-clips.ts';
import { type Core, MOST_THREADS, loadCore } from '../engine/core.ts';
import { SinewError } from '../engine/errors.ts';
import { type Motion, type Outcome, Pipeline } from '../engine/pipeline.ts';
import { BUILT_IN_MOTIONS, METRES_PER_UNIT, type Sample, type Settings } from '../engine/settings.ts';
import type { Character } from '../engine/types.ts';
import { OUTPUT_FORMATS, formatNamedBy } from '../formats/kinds.ts';
import { type ExportOptions, prepareForExport } from '../formats/prepare.ts';
import { preloadReader } from '../formats/read.ts';
import { writePrepared } from '../formats/write.ts';
import type { CommandCall, Options } from './arguments.ts';
import { load, save } from './files.ts';
import type { CommandName } from './grammar.ts';
import { type Report, reportBindQuats, reportInspection, reportWritten } from './reports.ts';
import { editSoftTissue } from './soft-tissue.ts';
import { type ShowProgress, withProgress } from './terminal.ts';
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

function exportOptionsOf(options: Options): ExportOptions {
  return {
    bakeTissue: options['bake-tissue'],
    maxInfluences: options['max-influences'],
    names: options.names,
    tPose: options['t-pose'],
  };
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

/** Starting threads takes about 90 ms, which only the binding of a large model wins back. */
async function threadsWorthStarting({ command, operands }: CommandCall): Promise<number> {
  const LARGE_FILE_BYTES = 8e6;
  if (command !== 'rig' && command !== 'bind') return 1;
  const files = await Promise.all(operands.map((operand) => stat(operand).catch(() => ({ size: 0 }))));
  return files.some(({ size }) => size > LARGE_FILE_BYTES) ? Math.min(availableParallelism(), MOST_THREADS) : 1;
}

export async function coreFor(call: CommandCall): Promise<Core> {
  const threads = call.options.threads ?? (await threadsWorthStarting(call));
  const [core] = await Promise.all([loadCore(threads), preloadReader(call.operands[0]!)]);
  return core;
}

/** What a command that writes does to each of its inputs. */
export class Job {
  private readonly settings: Settings;
  private loadedMotions?: Motion[];

  constructor(private readonly call: CommandCall) {
    this.settings = settingsOf(call.options);
  }

  /** Those of `--motion` or `--from`, read once for all inputs. */
  async motions(core: Core): Promise<Motion[] | undefined> {
    const { command, options } = this.call;
    if (command !== 'rig' && command !== 'sample' && command !== 'retarget') return undefined;
    const sources = options.from === undefined ? options.motion : [options.from];
    this.loadedMotions ??= await loadMotions(core, sources ?? [], options.clip);
    return sources && this.loadedMotions;
  }

  async run(core: Core, operand: string, output: string, onProgress: ShowProgress): Promise<Report> {
    onProgress('reading', 0);
    const pipeline = new Pipeline(core, this.settings, onProgress);
    const produced = await this.produce(core, pipeline, operand);
    onProgress('writing', 0);
    const format = formatNamedBy(output, OUTPUT_FORMATS)!;
    const prepared = prepareForExport(core, produced.character, format, exportOptionsOf(this.call.options));
    const written = await writePrepared(core, prepared.character, format);
    await save(output, written.bytes);
    const warnings = [produced, prepared, written].flatMap((step) => step.warnings);
    return reportWritten(output, { ...produced, character: prepared.character, warnings });
  }

  private async produce(core: Core, pipeline: Pipeline, operand: string): Promise<Outcome> {
    const { command, options } = this.call;
    if (command === 'sample') return pipeline.sample(operand as Sample, await this.motions(core));

    const ignoreUnit = options.unit !== undefined && !options['keep-placement'];
    const { character, warnings } = await load(core, operand, { skipClips: command === 'rig', ignoreUnit });
    const input = { character, warnings };
    switch (command as Exclude<CommandName, 'sample' | 'inspect' | 'bindquats' | 'serve'>) {
      case 'rig':
        return pipeline.rig(input, await this.motions(core));
      case 'bind':
        return pipeline.bind(pipeline.place(input));
      case 'dyna':
        return editSoftTissue(core, pipeline, pipeline.place(input), options);
      case 'retarget':
        return pipeline.addMotions(pipeline.place(input), (await this.motions(core))!);
      case 'convert':
        return pipeline.place({ character: withChosenClips([character], options.clip)[0]!, warnings });
    }
  }
}

/** A call with one operand. */
export async function runCommand(call: CommandCall): Promise<Report> {
  const { command, options } = call;
  const operand = call.operands[0]!;
  const core = await coreFor(call);
  if (command === 'inspect') return reportInspection(core, await load(core, operand));
  if (command === 'bindquats') return reportBindQuats(core, await load(core, operand));
  return withProgress(operand, (show) => new Job(call).run(core, operand, options.output!, show));
}
