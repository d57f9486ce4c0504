/* eslint-disable @typescript-eslint/require-await -- Every method is asynchronous, so that any may later leave the thread. */
import { withChosenClips } from '../engine/chosen-clips.ts';
import type { Core } from '../engine/core.ts';
import { SinewError } from '../engine/errors.ts';
import { METRES_PER_UNIT } from '../engine/choices.ts';
import { reportedFinding } from '../engine/findings.ts';
import { sourceOf } from '../engine/motions.ts';
import { Pipeline } from '../engine/pipeline.ts';
import type { Declared, Keep, Motion } from '../engine/recipe.ts';
import { type Request, recipeFor } from '../engine/request.ts';
import { transferred } from '../engine/transfer.ts';
import type { Point, Role } from '../engine/types.ts';
import { warningsOf } from '../engine/work.ts';
import { joined } from '../formats/join.ts';
import { readModel } from '../formats/read.ts';
import { findAmong } from '../formats/side-files.ts';
import { exportFiles } from '../formats/write.ts';
import type * as Api from './api.ts';
import { SCHEMAS, checked } from './arguments.ts';
import { type Held, heldBy, modelOf } from './models.ts';

function fileOf(name: string, bytes: Api.Bytes): File {
  return new File([bytes as BlobPart], name);
}

type Step = Request & { unreadMotions?: SinewError[] };

function motionsOf(given: readonly Api.Motion[] | undefined): Step {
  const unreadMotions: SinewError[] = [];
  const motions = given?.flatMap((motion): Motion[] => {
    try {
      return [typeof motion === 'string' ? motion : sourceOf(heldBy(motion).file, heldBy(motion))];
    } catch (error) {
      if (!(error instanceof SinewError)) throw error;
      unreadMotions.push(error);
      return [];
    }
  });
  return { motions, unreadMotions };
}

function bindingOf({ method, resolution, maxInfluences, envelopes }: Api.BindOptions): Request['binding'] {
  return { method, resolution, maxInfluences, envelopes: envelopes && [...envelopes] };
}

function declaredOf(said: Api.Attachment): Declared {
  return 'part' in said ? said : { kind: said.kind, joint: said.joint, dabs: [...said.at], radius: said.radius };
}

/** Its result has been stood upright, if it ever is to be. */
function step(
  core: Core,
  held: Held,
  keep: Keep,
  options: Api.RigOptions,
  { unreadMotions, ...request }: Step = {},
): Held {
  const { body, figure, roles = {}, pins = {}, map = {}, inPlace, mirror, onProgress: listener } = options;
  const { armSpace, energy, stride, posture } = options;
  const recipe = recipeFor(keep, {
    ...held.placing,
    ...(figure !== undefined && { stance: { ...held.placing?.stance, figure } }),
    ...request,
    bodyType: body,
    attachments: { chains: options.chains, declared: options.attachments?.map(declaredOf) },
    springs: options.springs && [...options.springs],
    roles: Object.entries(roles).map(([key, role]) => ({ key, role: role as Role })),
    markers: Object.entries(pins).map(([name, position]) => ({ name, position: position as Point })),
    matches: Object.entries(map).map(([target, source]) => ({ target, source: source ?? undefined })),
    motionOptions: { inPlace, mirror, armSpace, energy, stride, posture },
  });
  // An exception that passed through the module would leak its memory, so the listener's waits for the end.
  const thrown: unknown[] = [];
  const onProgress = (stage: string, fraction: number) => {
    try {
      if (thrown.length === 0) listener?.(stage, fraction);
    } catch (error) {
      thrown.push(error);
    }
  };
  const work = new Pipeline(core, { onProgress, unattended: true, unreadMotions }).run(
    { ...held, placed: !held.placing },
    recipe,
  );
  if (thrown.length > 0) throw thrown[0];
  const { maxInfluences } = request.binding ?? held;
  return { file: held.file, character: work.character, warnings: warningsOf(work), maxInfluences };
}

function asWritten(core: Core, held: Held): Held['character'] {
  return (held.placing ? step(core, held, 'rig', {}) : held).character;
}

function exported(
  core: Core,
  model: Api.Model,
  format: Api.OutputFormat,
  options: Api.WriteOptions,
  splitClips: boolean,
) {
  checked('format', SCHEMAS.format, format);
  checked('options', SCHEMAS.write, options);
  const held = heldBy(model);
  return exportFiles(core, asWritten(core, held), format, {
    ...options,
    splitClips,
    maxInfluences: held.maxInfluences,
  });
}

export function sinewOver(core: Core): Api.Sinew {
  return {
    async read(name, bytes, options = {}) {
      const {
        sideFiles = {},
        clips,
        asMotion,
        up,
        forward,
        unit,
        keepPlacement,
      } = checked('options', SCHEMAS.read, options);
      const file = fileOf(checked('name', SCHEMAS.name, name), checked('bytes', SCHEMAS.bytes, bytes));
      const { character, warnings } = await readModel(core, name, file, {
        findSideFile: findAmong(Object.entries(sideFiles).map(([path, contents]) => fileOf(path, contents))),
        skipClips: clips?.length === 0,
        asMotion,
        ignoreUnit: unit !== undefined && !keepPlacement,
      });
      const placing = { stance: { up, forward, metresPerUnit: unit && METRES_PER_UNIT[unit] }, keepPlacement };
      return modelOf({ file: name, character: withChosenClips([character], clips)[0]!, warnings, placing });
    },

    async rig(model, options = {}) {
      const motions = motionsOf(checked('options', SCHEMAS.rig, options).motions);
      return modelOf(step(core, heldBy(model), 'nothing', options, { binding: bindingOf(options), ...motions }));
    },

    async bind(model, options = {}) {
      const binding = bindingOf(checked('options', SCHEMAS.bind, options));
      return modelOf(step(core, heldBy(model), 'rig', options, { binding }));
    },

    async dyna(model, options = {}) {
      const { start = 'chest', add, set, remove, firmness = 0 } = checked('options', SCHEMAS.dyna, options);
      const tissue = { start, add, set, remove, firmness } as Request['tissue'];
      return modelOf(step(core, heldBy(model), 'rig', options, { tissue }));
    },

    async retarget(model, motion, options = {}) {
      checked('options', SCHEMAS.retarget, options);
      return modelOf(step(core, heldBy(model), 'rig', options, motionsOf([motion].flat())));
    },

    async editClips(model, edits) {
      const clipEdits = checked('edits', SCHEMAS.clipEdits, edits) as Request['clipEdits'];
      return modelOf(step(core, heldBy(model), 'rig', {}, { clipEdits }));
    },

    async describe(model, options) {
      return modelOf(step(core, heldBy(model), 'rig', checked('options', SCHEMAS.describe, options)));
    },

    async transfer(rig, meshes, options = {}) {
      const { withMesh, maxInfluences } = checked('options', SCHEMAS.transfer, options);
      const [{ character, warnings, file }, models] = [
        heldBy(rig),
        checked('meshes', SCHEMAS.meshes, meshes).map(heldBy),
      ];
      const worn = models.map((model) => transferred(core, character, model.character, maxInfluences).character);
      return modelOf({
        file,
        character: [...(withMesh ? [character] : []), ...worn].reduce(joined),
        warnings: [...warnings, ...models.flatMap((model) => model.warnings)],
        maxInfluences,
      });
    },

    async check(model) {
      const character = asWritten(core, heldBy(model));
      return core.checkRig(character.body, character.clips).map((finding) => reportedFinding(finding, character));
    },

    async write(model, format, options = {}) {
      const { files, warnings } = await exported(core, model, format, options, false);
      return { bytes: files[0]!.bytes, warnings };
    },

    async writeSplit(model, format, options = {}) {
      const { files, warnings } = await exported(core, model, format, options, true);
      return { files, warnings };
    },
  };
}
