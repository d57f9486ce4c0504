import { render } from 'preact';
import { keepForOffline } from '../offline/register.ts';
import { createStudio } from '../project/studio.ts';
import { App } from './app.tsx';
// Vite bundles a worker's script with all that it imports, which is what a page of one file needs.
import viewerAddress from './review-file.tsx?worker&url';
import { StudioContext } from './studio-context.ts';
import './styles/editor.css';

const studio = createStudio(viewerAddress);
// The rest of the site is fetched only once the first character is up.
void studio.visit.begin().then(keepForOffline);
render(
  <StudioContext.Provider value={studio}>
    <App />
  </StudioContext.Provider>,
  document.body,
);
