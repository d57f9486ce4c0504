import { stat } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { withChosenClips } from '../engine/chosen-clips.ts';
import { type Core, MOST_THREADS, loadCore } from '../engine/core.ts';
import { METRES_PER_UNIT, type Sample } from '../engine/choices.ts';
import { Pipeline } from '../engine/pipeline.ts';
import { type Request, recipeFor } from '../engine/request.ts';
import { type Work, warningsOf } from '../engine/work.ts';
import { OUTPUT_FORMATS, formatNamedBy } from '../formats/kinds.ts';
import { preloadReader } from '../formats/read.ts';
import { type ExportOptions, exportFiles } from '../formats/write.ts';
import type { CommandCall, Options } from './arguments.ts';
import { parseClipEdit } from './clip-edits.ts';
import { load, save } from './files.ts';
import type { Input } from './inputs.ts';
import { type LoadedMotions, loadMotions } from './motion-files.ts';
import { checkClipPathsAreFree, pathsReadBy } from './output-paths.ts';
import { type Report, reportBindQuats, reportInspection, reportWritten } from './reports.ts';
import { withRigCheck } from './rig-check.ts';
import { type ShowProgress, withProgress } from './terminal.ts';
import type { Outfitted } from './transfer.ts';
import {
  parseAnchorChange,
  parseAnchorNumber,
  parseDeclared,
  parseEnvelope,
  parseMatch,
  parsePin,
  parsePoint,
  parseRole,
  parseSpring,
} from './values.ts';

function requestOf({ command, options }: CommandCall): Request {
  const { up, forward, unit, figure, method, resolution, keep, off, firmness = 0 } = options;
  const { mirror, energy, stride, posture } = options;
  const binding = {
    method,
    resolution,
    maxInfluences: options['max-influences'],
    envelopes: options.envelope?.map(parseEnvelope),
  };
  const tissue = {
    start: off ? 'none' : keep ? 'own' : 'chest',
    add: options.add?.map(parsePoint),
    set: options.set?.map(parseAnchorChange),
    remove: options.remove?.map(parseAnchorNumber),
    firmness,
  } as const;
  return {
    stance:
      command === 'sample'
        ? undefined
        : { up, forward, metresPerUnit: unit && METRES_PER_UNIT[unit], figure: figure && figure - 1 },
    keepPlacement: options['keep-placement'],
    bodyType: options.body === 'auto' ? undefined : options.body,
    roles: options.role?.map(parseRole),
    markers: options.pin?.map(parsePin),
    attachments: { chains: !options['no-chains'], declared: options.attach?.map(parseDeclared) },
    springs: options.spring?.map(parseSpring),
    matches: options.map?.map(parseMatch),
    binding: ['rig', 'sample', 'bind'].includes(command) ? binding : undefined,
    tissue: command === 'dyna' ? tissue : undefined,
    motionOptions: { inPlace: options['in-place'], armSpace: options['arm-space'], mirror, energy, stride, posture },
    clipEdits: options.edit?.map(parseClipEdit),
  };
}

function exportOptionsOf(options: Options): ExportOptions {
  return {
    bakeTissue: options['bake-tissue'],
    maxInfluences: options['max-influences'],
    names: options.names,
    tPose: options['t-pose'],
    twist: options.twist,
    fingers: options.fingers,
    maxJoints: options['max-joints'],
    skeleton: options.skeleton,
    fps: options.fps,
    animationOnly: options['animation-only'],
    splitClips: options['split-clips'],
    avatar: {
      version: options['vrm-version'] as 0 | 1 | undefined,
      title: options.title,
      author: options.author,
      licence: options.licence ?? options.license,
      face: !options['no-face'],
    },
  };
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
  private readonly request: Request;
  private transferred?: Outfitted['meshes'];
  private loadedMotions?: LoadedMotions;

  /** `outputs` are those of all the inputs, if there are several. */
  constructor(
    private readonly call: CommandCall,
    private readonly outputs: string[] = [],
  ) {
    this.request = requestOf(call);
  }

  /** Those of `--motion` or `--from`, read once for all inputs. */
  async motions(core: Core): Promise<LoadedMotions | undefined> {
    const { command, options } = this.call;
    if (command !== 'rig' && command !== 'sample' && command !== 'retarget') return undefined;
    const sources = options.from ?? options.motion;
    this.loadedMotions ??= await loadMotions(core, sources ?? [], options.clip);
    return sources && this.loadedMotions;
  }

  async run(core: Core, input: Input, output: string, onProgress: ShowProgress): Promise<Report & { work: Work }> {
    onProgress('reading', 0);
    const work = await this.produce(core, input, onProgress);
    onProgress('writing', 0);
    const format = formatNamedBy(output, OUTPUT_FORMATS)!;
    const { files, character, warnings } = await exportFiles(
      core,
      work.character,
      format,
      exportOptionsOf(this.call.options),
    );
    const stem = output.slice(0, -format.length - 1);
    const paths = files.map(({ ending }) => (ending.startsWith('@') ? stem + ending : output));
    const clipPaths = paths.filter((path) => path !== output);
    await checkClipPathsAreFree(clipPaths, [...pathsReadBy(this.call), ...this.outputs]);
    for (const [i, { bytes }] of files.entries()) await save(paths[i]!, bytes);
    const all = [...warningsOf(work), ...warnings];
    return { ...reportWritten({ output, files: paths }, work, character, all, this.transferred), work };
  }

  private async produce(core: Core, input: Input, onProgress: ShowProgress): Promise<Work> {
    const { command, options } = this.call;
    const { motions, unread: unreadMotions } = (await this.motions(core)) ?? {};
    const pipeline = new Pipeline(core, { onProgress, unattended: true, unreadMotions });
    if (command === 'transfer') {
      const outfit = await (await import('./transfer.ts')).outfitted(core, this.call);
      this.transferred = outfit.meshes;
      return pipeline.run({ ...outfit, placed: true }, recipeFor('rig', {}));
    }
    const { original, keep } =
      command === 'sample' ? pipeline.sculpt(input.path as Sample) : await this.open(core, input);
    const clips = command === 'convert' ? options.clip : undefined;
    const character = withChosenClips([original.character], clips)[0]!;
    if (keep === 'nothing' || character.body.skeleton.parents.length === 0) await core.loadRecogniser();
    return pipeline.run({ ...original, character }, recipeFor(keep, { ...this.request, motions }));
  }

  private async open(core: Core, { path, findSideFile }: Input) {
    const { command, options } = this.call;
    const ignoreUnit = options.unit !== undefined && !options['keep-placement'];
    const { character, warnings } = await load(core, path, { skipClips: command === 'rig', ignoreUnit, findSideFile });
    return { original: { character, warnings, placed: false }, keep: command === 'rig' ? 'nothing' : 'rig' } as const;
  }
}

/** A call with one operand. */
export async function runCommand(call: CommandCall): Promise<Report> {
  const { command, options } = call;
  const operand = call.operands[0]!;
  const core = await coreFor(call);
  if (command === 'inspect') {
    const model = await load(core, operand);
    return withRigCheck(reportInspection(core, model), core, model.character, options['fail-on']);
  }
  if (command === 'bindquats') return reportBindQuats(core, await load(core, operand));
  return withProgress(operand, (show) => new Job(call).run(core, { path: operand }, options.output!, show));
}
