// What a character wears and holds, and the spring chains that swing it, as a recipe has them.
import type { Core } from './core.ts';
import { SinewError } from './errors.ts';
import { grouped } from './grouped.ts';
import { type Declared, type Recipe, type SpringChoice, rounded } from './recipe.ts';
import { type Rig, jointsIn, rigOf } from './rig.ts';
import { SPRING_PRESETS } from './spring-fields.ts';
import type { Appearance, AttachOptions, Body, Character, Fit, SpringPreset, Springs } from './types.ts';
import type { Work } from './work.ts';

type Declaration = AttachOptions['declarations'][number];

export function partNamesOf({ parts }: Appearance): string[] {
  return [...new Set(parts.map(({ name }) => name).filter(Boolean))];
}

/** Several parts may have one name, since each has one material. */
function runsNamed(appearance: Appearance, name: string): Pick<Declaration, 'firstVertex' | 'vertexCount'>[] {
  let end = 0;
  const runs = appearance.parts.flatMap(({ name: own, vertexCount }) => {
    end += vertexCount;
    return own === name && vertexCount > 0 ? [{ firstVertex: end - vertexCount, vertexCount }] : [];
  });
  if (runs.length > 0) return runs;
  throw new SinewError('bad-input', `The model has no part "${name}"; sinew inspect --json lists them.`);
}

function declarationsOf(appearance: Appearance, fit: Fit, said: Declared): Declaration[] {
  const { kind, part, dabs = [], radius = 0 } = said;
  const joint = said.joint === undefined ? undefined : fit.labels.names.indexOf(said.joint);
  if (joint === -1) throw new SinewError('bad-input', `The fitted skeleton has no joint "${said.joint!}".`);
  const runs = part === undefined ? [{ firstVertex: 0, vertexCount: 0 }] : runsNamed(appearance, part);
  return runs.map((run) => ({ ...run, kind, dabs: new Float64Array(dabs), radius, joint }));
}

export function attachOptionsOf(appearance: Appearance, fit: Fit, { attachments, stance }: Recipe): AttachOptions {
  const { chains = true, declared = [] } = attachments ?? {};
  const declarations = declared.flatMap((said) => declarationsOf(appearance, fit, said));
  return { figure: stance?.figure, chains, declarations };
}

export function withDeclared(recipe: Recipe, { dabs, radius, ...said }: Declared): Recipe {
  const declared = dabs ? { ...said, dabs: dabs.map(rounded), radius: rounded(radius ?? 0) } : said;
  return {
    ...recipe,
    attachments: { ...recipe.attachments, declared: [...(recipe.attachments?.declared ?? []), declared] },
  };
}

/** The chains that the model came with or was given, on its edited skeleton and as the user has set them. */
export function finishedSprings(
  core: Core,
  base: Work['base'],
  body: Body,
  rig: Rig,
  choices: SpringChoice[],
): Springs {
  const { character, swings = [] } = base;
  if (body.weights.length === 0) return character.springs;
  if (character.springs.chains.length + swings.length + choices.length === 0) return character.springs;
  const own = rigOf(character);
  const carried = core.carrySprings(character.springs, own.skeleton, rig.skeleton, jointsIn(own, rig.keys));
  const jointOf = (key = '') => (rig.keys.includes(key) ? rig.keys.indexOf(key) : undefined);
  const unset = { removed: false, preset: undefined, frequency: undefined, damping: undefined, gravity: undefined };
  const changes = [
    ...swings.map((swing) => ({ ...swing, joint: jointOf(own.keys[swing.joint!]) })),
    ...choices.map((choice) => ({ ...unset, radius: undefined, ...choice, joint: jointOf(choice.name) })),
  ];
  return core.finishedSprings(body, carried, changes);
}

/** For a caller that cannot see what came of its choices. */
export function requireSprings({ character, swings = [] }: Work['base'], rig: Rig, choices: SpringChoice[]): void {
  const names = [...new Set([...character.springs.chains, ...swings].map(({ name }) => name))];
  const unknown = choices.find(({ name }) => !names.includes(name) && !rig.keys.includes(name));
  if (!unknown) return;
  const known = names.length > 0 ? `; its chains are ${names.join(', ')}` : '';
  throw new SinewError('bad-input', `The rig has no spring chain or joint "${unknown.name}"${known}.`);
}

/** Chains that share a name are one thing to a user. Its numbers are those of its first joint. */
export function springGroupsOf({ springs }: Pick<Character, 'springs'>) {
  return [...grouped(springs.chains, ({ name }) => name)].map(([name, chains]) => {
    const { frequency, damping, gravity, radius } = chains[0]!.joints[0]!;
    const joints = chains.flatMap((chain) => chain.joints.map(({ joint }) => joint));
    return { name, chains: chains.length, joints, frequency, damping, gravity, radius };
  });
}

export function presetsOf(core: Core, character: Character): [name: string, preset: SpringPreset][] {
  return springGroupsOf(character).flatMap((group) =>
    SPRING_PRESETS.filter((preset) => {
      const numbers = core.springPreset(preset);
      return (['frequency', 'damping', 'gravity'] as const).every(
        (field) => Math.abs(numbers[field] - group[field]) < 1e-4,
      );
    }).map((preset): [string, SpringPreset] => [group.name, preset]),
  );
}
