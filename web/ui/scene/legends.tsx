// What the colours of the picture mean.
import { nameOf } from '../../engine/rig.ts';
import type { Player } from '../../project/player.ts';
import { CLAY_COLOUR, DEEPEST_STAIN, HEAT_COLOURS, STAIN_COLOUR } from '../../viewport/analysis-material.ts';
import { INTERIOR_COLOUR, SURFACE_COLOUR } from '../../viewport/voxel-view.ts';

function Legend({ title, colours, marks }: { title: string; colours: string[]; marks: string[] }) {
  return (
    <figure class="card legend">
      <figcaption>{title}</figcaption>
      <div class="ramp" style={{ background: `linear-gradient(to right, ${colours.join()})` }} />
      <div class="marks">
        {marks.map((mark) => (
          <small key={mark}>{mark}</small>
        ))}
      </div>
    </figure>
  );
}

export function Legends({ player }: { player: Player }) {
  const [exhibit, joint, { heat, stain, voxels }] = [player.exhibit.value, player.joint.value, player.view.value];
  if (!exhibit) return null;
  const ofSkin = voxels === undefined;
  return (
    <div class="legends">
      {!ofSkin && (
        <Legend
          title="Voxels"
          colours={[`${SURFACE_COLOUR} 50%`, `${INTERIOR_COLOUR} 50%`]}
          marks={['Surface', 'Inside']}
        />
      )}
      {ofSkin && heat && joint >= 0 && (
        <Legend
          title={`Weight of ${nameOf(exhibit.character.labels, joint)}`}
          colours={[CLAY_COLOUR, `${HEAT_COLOURS[0]!} 3%`, ...HEAT_COLOURS.slice(1)]}
          marks={['0', '0.5', '1']}
        />
      )}
      {ofSkin && stain && (
        <Legend
          title="Volume lost"
          colours={[CLAY_COLOUR, STAIN_COLOUR]}
          marks={['None', `${100 * DEEPEST_STAIN}% or more`]}
        />
      )}
    </div>
  );
}
