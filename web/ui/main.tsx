import { render } from 'preact';
import { Player } from '../project/player.ts';
import { Project } from '../project/project.ts';
import { App } from './app.tsx';
import './style.css';

const project = new Project();
void project.greet();
render(<App project={project} player={new Player(project)} />, document.body);
