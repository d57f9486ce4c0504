import { FRAMES_PER_SECOND, type Player, frameAt } from '../../project/player.ts';
import { MarkHead } from './marks.tsx';

/** Frames from one numbered mark to the next, and from one small mark to the next. */
const RULINGS = [
  [5, 1],
  [10, 1],
  [15, 5],
  [30, 5],
  [60, 10],
  [150, 30],
  [300, 30],
  [900, 150],
  [1800, 300],
  [9000, 900],
  [18_000, 1800],
] as const;
const MOST_NUMBERS = 7;

/** The clip's frames, with a lane for each foot that is marked while the foot is down. A slider lies over it all. */
export function Timeline({ player }: { player: Player }) {
  const [duration, exhibit] = [player.duration.value, player.exhibit.value];
  const feet = exhibit?.playback?.contacts ?? [];
  const last = frameAt(duration);
  const [numbered, marked] = RULINGS.find(([frames]) => last / frames < MOST_NUMBERS) ?? RULINGS.at(-1)!;
  const every = (frames: number) => Array.from({ length: last > 0 ? last / frames + 1 : 0 }, (_, i) => i * frames);
  const along = (seconds: number) => `${(100 * seconds) / (duration || 1)}%`;
  const lane = 45 / feet.length;
  return (
    <div class="timeline">
      <svg role="img" aria-label={`${last} frames${feet.length > 0 ? ', and when each foot is down' : ''}`}>
        {every(marked).map((frame) => {
          const x = along(frame / FRAMES_PER_SECOND);
          return <line key={frame} x1={x} x2={x} y1={frame % numbered === 0 ? '32%' : '41%'} y2="50%" />;
        })}
        {every(numbered).map((frame) => (
          <text key={frame} x={along(frame / FRAMES_PER_SECOND)} y="27%">
            {frame}
          </text>
        ))}
        {feet.map(({ joint, seconds }, foot) => (
          <g key={joint}>
            {Array.from({ length: seconds.length / 2 }, (_, i) => (
              <rect
                key={i}
                x={along(seconds[2 * i]!)}
                width={along(seconds[2 * i + 1]! - seconds[2 * i]!)}
                y={`${55 + foot * lane}%`}
                height={`${0.75 * lane}%`}
                rx={2}
              />
            ))}
          </g>
        ))}
      </svg>
      <input
        type="range"
        aria-label="Time"
        title={feet.length > 0 ? 'Frames, and when each foot is down. A left foot is above its right.' : 'Frames'}
        disabled={duration === 0}
        max={duration}
        step={0.01}
        value={player.seconds}
        onInput={({ currentTarget }) => player.scrub(currentTarget.valueAsNumber)}
      />
      {player.marks.value.map(
        (mark) =>
          mark.seconds !== undefined && (
            <MarkHead key={mark.key} mark={mark} style={{ left: along(Math.min(mark.seconds, duration)) }} />
          ),
      )}
    </div>
  );
}
