import { bindFindings, counted } from '../../engine/summary.ts';
import type { BindReport } from '../../engine/types.ts';
import { Slider } from '../controls/slider.tsx';
import { Toggle } from '../controls/toggle.tsx';
import { useDocument, useStudio } from '../studio-context.ts';

const METHODS: Record<BindReport['method'], string> = {
  heat: 'Heat spread from each bone through the inside of the body, so it never crossed a gap.',
  geodesic: 'Each bone was weighed by how far away it is through the inside of the body.',
  surface: 'Heat spread from each bone over the skin.',
  envelope: 'Each bone took what lies in a capsule around it.',
  nearest: 'Each vertex went wholly to the nearest bone.',
};

function sentencesOf(report: BindReport, threads: number): string[] {
  const { method, gridSize, cells } = report;
  const findings = bindFindings(report);
  const grid = `The body filled ${counted(cells.surface + cells.interior, 'voxel')}, in a grid of ${gridSize.join(' × ')}.`;
  return [
    METHODS[method],
    ...(cells.surface > 0 ? [grid] : []),
    ...(findings.length > 0 ? findings : ['Every bone and vertex was reached.']),
    `This page works on ${counted(threads, 'thread')}.`,
  ];
}

export function BindAccount() {
  const { player, jobs, tools } = useStudio();
  const { report } = useDocument().work.unpainted;
  const { voxels } = player.view.value;
  const show = (on: boolean) => {
    tools.putDown();
    player.look({ voxels: on ? 0.5 : undefined, compare: undefined });
  };
  return (
    <>
      <p>{report ? sentencesOf(report, jobs.threads.value).join(' ') : 'These weights came with the file.'}</p>
      <Toggle label="Show the voxel volume" on={voxels !== undefined} onChange={show} />
      {voxels !== undefined && (
        <Slider
          label="Cut"
          range={[0.02, 1]}
          step={0.02}
          value={voxels}
          onSlide={(share) => player.look({ voxels: share })}
        />
      )}
    </>
  );
}
