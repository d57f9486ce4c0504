import type { Player } from '../project/player.ts';
import type { Project } from '../project/project.ts';
import { DropTarget } from './drop-target.tsx';
import { ExportPanel } from './export-panel.tsx';
import { ModelPanel } from './model-panel.tsx';
import { MotionPanel } from './motion-panel.tsx';
import { Notices } from './notices.tsx';
import { SkeletonPanel } from './skeleton-panel.tsx';
import { SoftTissuePanel } from './soft-tissue-panel.tsx';
import { ViewportCanvas } from './viewport-canvas.tsx';
import { WeightsPanel } from './weights-panel.tsx';

export function App({ project, player }: { project: Project; player: Player }) {
  const document = project.document.value;
  return (
    <>
      <main>
        <ViewportCanvas project={project} player={player} />
        <Notices project={project} />
      </main>
      <aside>
        <header>
          <h1>Sinew</h1>
          <p>Drop a model anywhere to rig it, or a motion to play it. Nothing is uploaded.</p>
        </header>
        <ModelPanel project={project} />
        {document && (
          <>
            <SkeletonPanel project={project} document={document} />
            <WeightsPanel project={project} document={document} player={player} />
            <MotionPanel project={project} document={document} player={player} />
            <SoftTissuePanel project={project} document={document} />
          </>
        )}
        <ExportPanel project={project} />
      </aside>
      <DropTarget onDrop={(files) => void project.dropFiles(files)} />
    </>
  );
}
