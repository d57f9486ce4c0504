import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { Checkup } from '../engine/checkup.ts';
import type { Remedy } from '../engine/remedies.ts';
import type { Finding } from '../engine/types.ts';
import type { Project } from './project.ts';
import type { Tools } from './tools.ts';

const DEGREES = 180 / Math.PI;
const STEEPEST_DEGREES = 55;
const UNADORNED = { heat: false, stain: false, anchors: false, compare: undefined, voxels: undefined };

/** The check of the open rig. Its list shows while no step is open, and is made again whenever it is out of date. */
export class Checker {
  readonly checkup = signal<(Checkup & { revision: string }) | undefined>(undefined);
  readonly checking = signal(false);
  /** The finding on show. */
  readonly chosen = signal<Finding | undefined>(undefined);
  readonly listing = computed(() => this.tools.step.value === undefined);
  readonly outOfDate = computed(() => this.checkup.value?.revision !== this.project.document.value?.revision);
  /** Whether the range of motion takes the clip's place. */
  readonly ranging = computed(() => {
    const source = this.chosen.value?.pose.source;
    return this.listing.value ? source !== 'clip' : source === 'range-of-motion' && this.tools.step.value === 'Weights';
  });

  private ended = false;

  constructor(
    private readonly project: Project,
    private readonly tools: Tools,
  ) {}

  /** Returns what ends it. */
  start(): () => void {
    const { project } = this;
    const wanted = computed(() => this.listing.value && project.document.value?.revision);
    const stops = [
      effect(() => void (wanted.value && untracked(() => this.run()))),
      effect(() => {
        const checkup = this.ranging.value ? this.checkup.value : undefined;
        untracked(() => this.play(checkup));
      }),
    ];
    return () => {
      this.ended = true;
      for (const stop of stops) stop();
      this.play(undefined);
      if (this.listing.peek()) project.player.look({ ...UNADORNED, posed: true });
    };
  }

  /** Shows the list, and plays the range of motion from its start. */
  private async run(): Promise<void> {
    const { project } = this;
    const { player } = project;
    this.checking.value = true;
    await project.withDocument(
      { stage: 'checking', failure: 'The rig could not be checked.' },
      async (call, { work, revision }) => {
        const checkup = this.outOfDate.value ? { ...(await call('check', work)), revision } : this.checkup.value;
        batch(() => {
          this.checkup.value = checkup;
          this.chosen.value = undefined;
        });
        if (this.ended || !this.listing.value) return;
        const playing = !matchMedia('(prefers-reduced-motion: reduce)').matches;
        const view = { ...player.view.value, ...UNADORNED, joint: undefined, rest: false, posed: false };
        player.adopt({ view, camera: {}, seconds: 0, speed: 1, playing });
      },
    );
    this.checking.value = false;
  }

  /** Stops at its pose, and looks at its place. */
  async show(finding: Finding): Promise<void> {
    const { project } = this;
    const { player } = project;
    const { kind, joint, pose, place, outward } = finding;
    const { rig, clipKeys } = this.checkup.value!.work;
    this.chosen.value = finding;
    // A note that was chosen since may have put its own clip on.
    if (this.ranging.value) this.play(this.checkup.value);
    if (pose.clip !== undefined) await project.showClip(clipKeys[pose.clip]!);
    if (this.chosen.value !== finding) return;
    const pitch = Math.max(-STEEPEST_DEGREES, Math.min(DEGREES * Math.asin(outward[1]), STEEPEST_DEGREES));
    batch(() => {
      player.scrub(pose.seconds);
      player.look({
        joint: rig.keys[joint],
        rest: pose.source === 'rest',
        heat: kind === 'torn-skin' || kind === 'stray-weights',
        ...((kind === 'joint-outside' || kind === 'limb-through-trunk') && { skeleton: true }),
      });
      player.goTo(place, { yaw: DEGREES * Math.atan2(outward[0], outward[2]), pitch });
    });
  }

  async mend(remedy: Remedy): Promise<void> {
    const { project, tools } = this;
    if ('edit' in remedy) return project.edit(remedy.edit);
    const { tool, joint } = remedy;
    batch(() => {
      project.player.look({ joint: this.checkup.value!.work.rig.keys[joint], posed: true });
      if (tool === 'move-joint' || tool === 'twist-joints') {
        tools.open(tool === 'move-joint' ? 'Skeleton' : 'Export');
        return;
      }
      tools.open(tool === 'pose' ? 'Motion' : 'Weights');
      tools.takeUp(tool);
      if (tool !== 'subtract') return;
      // A brush would miss the tip of a spike.
      project.player.look({ rest: true });
      project.player.goTo(this.chosen.value!.place);
    });
  }

  private play(checkup: Checkup | undefined): void {
    const { interlude, player } = this.project;
    interlude.value = checkup && { playback: checkup.range, skeleton: checkup.work.character.body.skeleton };
    if (player.seconds.peek() > player.duration.peek()) player.seek(0);
  }
}
