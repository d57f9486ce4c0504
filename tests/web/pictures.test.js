import { MathUtils, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { exhibitOf } from '../../web/engine/preview.ts';
import { PLAIN_VIEW } from '../../web/engine/view.ts';
import { CharacterView } from '../../web/viewport/character-view.ts';
import { completed, holding, isCloseUp } from '../../web/viewport/framing.ts';
import { Orbit } from '../../web/viewport/orbit.ts';
import { panesOf } from '../../web/viewport/panes.ts';
import { VIDEO_RATE, stripFrames, videoFrames } from '../../web/viewport/schedule.ts';
import { figureGlb } from './support/models.js';
import { opened, tasks } from './support/studio.js';

const lasting = (seconds, loops = true) => ({ playback: { loops, times: Float64Array.of(0, seconds) } });
const watching = (more) => ({ view: PLAIN_VIEW, camera: {}, seconds: 0.25, speed: 1, playing: true, ...more });
const layoutOf = (width, height) => ({ width, height, ratio: 1, clearing: { x: 0, y: 0, width, height } });
const between = (least, most) => MathUtils.lerp(least, most, MathUtils.seededRandom());

describe('a video', () => {
  test('goes evenly through a whole number of loops and of turns, at the speed on show', () => {
    MathUtils.seededRandom(17);
    for (let trial = 0; trial < 200; trial++) {
      const [duration, speed] = [between(0.2, 9), between(0.5, 2)];
      const [subject, loops] = [trial % 2 ? 'clip' : 'turntable', trial % 3 || undefined];
      const frames = videoFrames(subject, lasting(duration), watching({ speed }), loops);
      const played = frames.map(({ laps, seconds }) => laps * duration + seconds);
      const laps = (frames.length * played[1]) / duration;
      expect(laps).toBeCloseTo(loops ?? Math.round(laps), 9);
      expect(Math.max(...played.map((seconds, i) => Math.abs(seconds - i * played[1])))).toBeLessThan(1e-9);
      expect(Math.abs(frames.length - (VIDEO_RATE * laps * duration) / speed)).toBeLessThanOrEqual(0.5 + 1e-6);
      expect(frames.length * frames[1].turned).toBeCloseTo(subject === 'clip' ? 0 : 360, 9);
      if (!loops) expect(frames.length).toBeGreaterThanOrEqual(3 * VIDEO_RATE);
    }
  });

  test('of a turntable holds a pose that is paused, and one of a clip plays even from rest', () => {
    const held = videoFrames('turntable', lasting(1), watching({ playing: false }));
    expect([held.length, new Set(held.map(({ seconds }) => seconds))]).toEqual([180, new Set([0.25])]);
    expect(videoFrames('turntable', {}, watching())).toHaveLength(180);
    const resting = watching({ playing: false, view: { ...PLAIN_VIEW, rest: true } });
    expect(videoFrames('clip', lasting(1), resting, 1)[15]).toMatchObject({ seconds: 0.5, view: { rest: false } });
  });

  test('of a single pose is a still, and one that is too long is refused', () => {
    expect(videoFrames('clip', lasting(0), watching({ seconds: 0 }), 2)).toHaveLength(90);
    expect(() => videoFrames('clip', lasting(13), watching({ speed: 0.1 }))).toThrow(/130 s, and the most is 120 s/);
  });
});

test('a strip shows the end of a clip only if that is not its start again', () => {
  const times = (shown) => stripFrames('clip', shown, watching(), 4).map(({ seconds }) => seconds);
  expect(times(lasting(3))).toEqual([0, 0.75, 1.5, 2.25]);
  expect(times(lasting(3, false))).toEqual([0, 1, 2, 3]);
  expect(stripFrames('turntable', lasting(3), watching(), 4).map(({ turned }) => turned)).toEqual([0, 90, 180, 270]);
});

test('two panes are stacked only in a tall clearing, and between them cover the canvas', () => {
  const regions = (width, height) => panesOf(layoutOf(width, height), 2).map(({ region }) => Object.values(region));
  expect(regions(401, 500)).toEqual([
    [0, 0, 200, 500],
    [200, 0, 201, 500],
  ]);
  expect(regions(366, 601)).toEqual([
    [0, 0, 366, 300],
    [0, 300, 366, 301],
  ]);
});

describe('framing', async () => {
  const { work, preview } = tasks.preview(await opened('figure.glb', await figureGlb()), {});
  const exhibit = exhibitOf('', 'figure', work, preview);

  test('holds every point from every angle in a picture of any shape, with little to spare', () => {
    MathUtils.seededRandom(4);
    const [orbit, { bounds }] = [new Orbit(), new CharacterView(exhibit, [])];
    for (let trial = 0; trial < 100; trial++) {
      const layout = layoutOf(between(200, 900), between(200, 900));
      const sightings = Array.from({ length: 3 }, () => ({
        points: Array.from({ length: 20 }, () => new Vector3(between(-1, 1), between(0, 3), between(-2, 1))),
        camera: { yaw: between(0, 360), pitch: between(-60, 60), flat: trial % 4 === 0 },
      }));
      const framing = holding(sightings, layout.width / layout.height);
      const offsets = sightings.flatMap(({ points, camera }) => {
        orbit.aim({ ...camera, ...framing }, bounds, layout.clearing, layout);
        return points.flatMap((point) => point.project(orbit.camera).toArray().slice(0, 2).map(Math.abs));
      });
      expect(Math.max(...offsets)).toBeGreaterThan(0.85);
      expect(Math.max(...offsets)).toBeLessThan(0.9);
    }
  });

  test('takes a camera for a close-up only if it cuts the character off on the screen that it was set on', () => {
    const { bounds } = new CharacterView(exhibit, []);
    for (const aspect of [0.4, 1, 2]) {
      const camera = completed({}, bounds, aspect);
      expect([1.5, 1, 0.7].map((zoom) => isCloseUp({ ...camera, span: zoom * camera.span }, bounds))).toEqual([
        false,
        false,
        true,
      ]);
    }
  });

  test.each(['root', 'hips'])(
    'keeps in the middle one who goes out and back by the %s, on a sliding floor',
    (mover) => {
      const hips = work.rig.anatomy.roles.indexOf('hips');
      const joint = mover === 'root' ? 0 : hips;
      const { armature } = new CharacterView(exhibit, []);
      armature.pose(undefined, 0, []);
      const home = armature.bones[joint].position;
      const path = [0, 6, 0].flatMap((metres) => [home.x + metres, home.y, home.z]);
      const tracks = armature.parents.map((_, j) => (j === joint ? { translations: Float64Array.from(path) } : {}));
      const character = new CharacterView({ ...exhibit, playback: { times: Float64Array.of(0, 1, 2), tracks } }, []);
      for (const seconds of [0.02, 0.1, 0.5, 1]) {
        character.show({ view: PLAIN_VIEW, seconds, laps: 0 }, 0.01);
        const { x } = character.model.localToWorld(character.armature.placeOf(hips));
        expect(Math.abs(x)).toBeLessThan(0.55);
        expect(x + character.walked.x).toBeCloseTo(6 * seconds, 2);
      }
    },
  );
});
