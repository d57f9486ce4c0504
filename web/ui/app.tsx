import type { Player } from '../project/player.ts';
import type { Project } from '../project/project.ts';
import { DropTarget } from './drop-target.tsx';
import { ExportPanel } from './export-panel.tsx';
import { ModelPanel } from './model-panel.tsx';
import { MotionPanel } from './motion-panel.tsx';
import { Notices } from './notices.tsx';
import { ViewportCanvas } from './viewport-canvas.tsx';
import { WeightsPanel } from './weights-panel.tsx';

export function App({ project, player }: { project: Project; player: Player }) {
  return (
    <>
      <main>
        <ViewportCanvas project={project} player={player} />
        <Notices project={project} />
      </main>
      <aside>
        <header>
          <h1>Sinew</h1>
          <p>Drop a humanoid anywhere to rig it. Nothing is uploaded.</p>
        </header>
        <ModelPanel project={project} />
        <WeightsPanel project={project} player={player} />
        <MotionPanel player={player} />
        <ExportPanel project={project} />
      </aside>
      <DropTarget onDrop={(files) => void project.openFiles(files)} />
    </>
  );
}
