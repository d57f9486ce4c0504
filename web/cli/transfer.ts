// `sinew transfer`: the rig is taken just as it stands, so that an engine can swap one mesh for another.
import { METRES_PER_UNIT } from '../engine/choices.ts';
import type { Core } from '../engine/core.ts';
import { SinewError } from '../engine/errors.ts';
import { withoutRig } from '../engine/pipeline.ts';
import { transferred } from '../engine/transfer.ts';
import type { Character, Warning } from '../engine/types.ts';
import { joined } from '../formats/join.ts';
import type { CommandCall, Options } from './arguments.ts';
import { load } from './files.ts';

export interface Outfitted {
  character: Character;
  warnings: Warning[];
  meshes: { input: string; matched: number }[];
}

/** Turned and scaled about its origin, and only as the user says. */
function placed(core: Core, model: Character, { up, forward, unit }: Options): Character {
  if (!up && !forward && !unit) return model;
  const frame = {
    up: up ?? (forward?.endsWith('y') ? 'z' : 'y'),
    forward: forward ?? (up?.endsWith('z') ? '-y' : 'z'),
  };
  const stance = { frame, metresPerUnit: METRES_PER_UNIT[unit ?? 'm'], footing: [0, 0, 0] as [number, number, number] };
  return core.standUpright(withoutRig(core, model), stance);
}

export async function outfitted(core: Core, { operands: [path, ...inputs], options }: CommandCall): Promise<Outfitted> {
  const { character: rig, warnings } = await load(core, path!);
  if (rig.body.weights.length === 0)
    throw new SinewError('unsupported', `${path!}: The model has no skin weights to copy; rig it first.`);
  const [all, meshes] = [options['with-mesh'] ? [rig] : [], [] as Outfitted['meshes']];
  for (const input of inputs) {
    const model = await load(core, input, { skipClips: true, ignoreUnit: options.unit !== undefined });
    try {
      const { character, matched } = transferred(
        core,
        rig,
        placed(core, model.character, options),
        options['max-influences'],
      );
      all.push(character);
      meshes.push({ input, matched });
      for (const warning of model.warnings) warnings.push(warning);
    } catch (error) {
      throw error instanceof SinewError ? new SinewError(error.code, `${input}: ${error.message}`) : error;
    }
  }
  return { character: all.reduce(joined), warnings, meshes };
}
