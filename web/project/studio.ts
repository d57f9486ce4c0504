import { Autosave } from './autosave.ts';
import { Casting } from './casting.ts';
import { Notes } from './notes.ts';
import { Opener } from './opener.ts';
import { Exporter } from './exporter.ts';
import { Project } from './project.ts';
import { Shelf } from './shelf.ts';
import { Thumbnails } from './thumbnails.ts';
import { Tools } from './tools.ts';
import { Versions } from './versions.ts';
import { Visit } from './visit.ts';

export type Studio = ReturnType<typeof createStudio>;

/** All of the page's state. */
export function createStudio(viewerAddress: string) {
  const project = new Project();
  const shelf = new Shelf();
  const autosave = new Autosave(project);
  const casting = new Casting(project, autosave);
  const opener = new Opener(project, shelf, casting);
  const { player, jobs } = project;
  const notes = new Notes(project, autosave);
  const visit = new Visit(project, opener, autosave, notes);
  return {
    project,
    player,
    jobs,
    opener,
    autosave,
    visit,
    notes,
    shelf,
    casting,
    thumbnails: new Thumbnails(project),
    versions: new Versions(project, autosave),
    tools: new Tools(player),
    exporter: new Exporter(project, viewerAddress),
  };
}
