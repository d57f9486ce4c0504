import { computed, signal } from '@preact/signals';
import { INFLUENCES } from '../engine/layout.ts';
import type { MarkedBody, Marking } from '../engine/markers.ts';
import type { Exhibit } from '../engine/preview.ts';
import type { JointKey } from '../engine/recipe.ts';
import type { AttachmentKind, BrushTool, Point } from '../engine/types.ts';
import type { View } from '../engine/view.ts';
import type { Player } from './player.ts';

export const STEPS = ['Model', 'Skeleton', 'Weights', 'Motion', 'Attachments', 'Soft tissue', 'Export'] as const;
export type Step = (typeof STEPS)[number];

/** What the next click, or the next drag of a brush, says that some of the skin is. */
export interface Declaring {
  kind: AttachmentKind;
  brushed: boolean;
}

/** In CSS pixels. */
export const BRUSH_RADII = [4, 160] as const;

const PLAIN = { rest: false, posed: true, heat: false, voxels: undefined, anchors: false };
const ALONE = { ...PLAIN, compare: undefined, stain: false };
/** Export leaves the view alone, since that is what a link shows. A comparison lasts while its clip is chosen. */
const VIEW_FOR: Record<Step, Partial<View>> = {
  Model: ALONE,
  Skeleton: { ...ALONE, rest: true, posed: false, skeleton: true },
  Weights: { ...PLAIN, heat: true },
  Motion: PLAIN,
  Attachments: ALONE,
  'Soft tissue': { ...ALONE, anchors: true },
  Export: {},
};

/** The step in which such a view would have been set up. */
function stepShowing({ posed, heat, compare, stain, voxels, anchors }: View): Step {
  if (!posed) return 'Skeleton';
  if (heat || compare || stain || voxels !== undefined) return 'Weights';
  return anchors ? 'Soft tissue' : 'Model';
}

/** The one that leads the most vertices, whose weights are easy to see. */
function busiestJoint({ keys, character: { body } }: Exhibit): JointKey | undefined {
  const led = new Uint32Array(keys.length);
  for (let at = 0; at < body.weights.length; at += 2 * INFLUENCES) led[body.weights[at]!]!++;
  return keys[led.indexOf(Math.max(...led))];
}

/** What the pointer does in the viewport, which follows the step that is open. */
export class Tools {
  readonly step = signal<Step | undefined>('Model');
  readonly mirrorsJoints = signal(true);
  readonly mirrorsPaint = signal(true);
  readonly centred = signal(true);
  readonly neighboursFollow = signal(false);
  /** With none, a click selects a bone. */
  readonly brush = signal<BrushTool | undefined>(undefined);
  readonly radius = signal(28);
  readonly strength = signal(0.5);
  readonly posing = signal(false);
  /** Waits for the user to point at the skin. */
  readonly picking = signal<((point: Point) => void) | undefined>(undefined);

  readonly declaring = signal<Declaring | undefined>(undefined);
  /** While markers are being placed. */
  readonly marking = signal<Marking | undefined>(undefined);

  constructor(private readonly player: Player) {
    computed(() => player.exhibit.value?.id).subscribe(() => {
      this.step.value = stepShowing(player.view.value);
      this.putDown();
    });
  }

  open(step: Step | undefined): void {
    this.step.value = step;
    this.putDown();
    const { player } = this;
    player.look(VIEW_FOR[step ?? 'Export']);
    const exhibit = player.exhibit.value;
    if (step === 'Weights' && exhibit && player.joint.value < 0) player.look({ joint: busiestJoint(exhibit) });
  }

  /** Painting and posing need a character that holds still. */
  takeUp(tool: BrushTool | 'pose'): void {
    this.putDown();
    this.player.playing.value = false;
    if (tool === 'pose') this.posing.value = true;
    else this.brush.value = tool;
    this.player.look(tool === 'pose' ? { posed: true } : { heat: true, voxels: undefined });
  }

  beginMarking(body: MarkedBody): void {
    this.open('Skeleton');
    this.marking.value = { body, mirrored: true, clicks: [] };
  }

  beginDeclaring(declaring: Declaring | undefined): void {
    this.putDown();
    this.declaring.value = declaring;
    this.player.look({ rest: !!declaring });
  }

  putDown(): void {
    this.brush.value = this.picking.value = this.marking.value = this.declaring.value = undefined;
    this.posing.value = false;
  }
}
