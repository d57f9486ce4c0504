import type { Core } from './core.ts';
import { SinewError } from './errors.ts';
import type { EditedAnchor, Recipe, Tissue } from './recipe.ts';
import type { Anchor, Body } from './types.ts';
import type { Work } from './work.ts';

/** The soft tissue that a body has until that is edited. */
export function startingTissue(
  core: Core,
  body: Body,
  own: Anchor[],
  { keep, tissue, springs }: Recipe,
): Work['chest'] {
  const humanoid = body.anatomy.body === 'humanoid';
  const start = tissue.start ?? (own.length > 0 || keep === 'rig' || !humanoid ? 'own' : 'chest');
  // A body with no chest can still be given anchors or springs.
  const { anchors, warnings } =
    start === 'chest' && (humanoid || !(tissue.add?.length || springs?.length))
      ? core.measureChest(body)
      : { anchors: start === 'own' ? own : [], warnings: [] };
  const asked = (tissue.add ?? tissue.set) ? finishedAnchors(core, body, anchors, tissue) : [];
  const idle = asked.flatMap((anchor, i) =>
    core.reachesSkin(body, anchor) ? [] : { code: 'anchor-idle', count: 1, message: idleMessage(i) },
  );
  return { anchors, warnings: [...warnings, ...idle] };
}

export function idleMessage(anchor: number): string {
  return `Anchor ${anchor + 1} reaches no skin there; bring it nearer, or give it a larger radius.`;
}

export function finishedAnchors(core: Core, body: Body, starting: Anchor[], tissue: Tissue): Anchor[] {
  const { on, firmness, add = [], set = [], remove = [] } = tissue;
  if (!on) return [];
  const anchors: EditedAnchor[] = [...(tissue.anchors ?? starting), ...add.map((point) => core.anchorAt(body, point))];
  const missing = [...set.map(({ anchor }) => anchor), ...remove].find((anchor) => anchor >= anchors.length);
  if (missing !== undefined)
    throw new SinewError('bad-input', `There is no anchor ${missing + 1}; the rig has ${anchors.length}.`);
  for (const { anchor, ...change } of set) anchors[anchor] = { ...anchors[anchor]!, ...change };
  return anchors
    .filter((_, anchor) => !remove.includes(anchor))
    .map((anchor) => core.atFirmness(anchor, anchor.firmness ?? firmness));
}
