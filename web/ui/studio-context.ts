import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { OpenDocument } from '../project/project.ts';
import type { Studio } from '../project/studio.ts';

export const StudioContext = createContext<Studio | undefined>(undefined);

export function useStudio(): Studio {
  return useContext(StudioContext)!;
}

/** For the parts of the page that are there only while a model is open. */
export function useDocument(): OpenDocument {
  const { project, jobs } = useStudio();
  // A control whose edit was refused or cancelled is drawn again, and so goes back to what the document says.
  jobs.setbacks.valueOf();
  return project.document.value!;
}
