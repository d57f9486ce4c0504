// The worker's tasks, run in this process as the page would ask for them.
import { PLAIN_VIEW } from '../../../web/engine/view.ts';
import { Tasks } from '../../../web/worker/tasks.ts';
import { core } from './engine.js';

export * from './weights.js';

export const tasks = new Tasks(core, () => undefined);

export const filesOf = (name, contents) => ({ file: new File([contents], name), sideFiles: [] });

export async function opened(name, contents) {
  return (await tasks.openFiles(filesOf(name, contents), 'model')).work;
}

export function edited(work, ...edits) {
  return edits.reduce((before, edit) => tasks.edit(before, edit, {}).work, work);
}

export const moving = (joint, to, more) => ({ kind: 'move-joint', joint, to, mirrored: true, ...more });

export const painting = (tool, joint, dabs, more) => ({
  kind: 'paint',
  stroke: { tool, joint, dabs, radius: 0.12, strength: 1, mirrored: false, ...more },
});

export function sharingOf(work, more = {}) {
  const viewpoint = { view: PLAIN_VIEW, camera: {}, clip: work.clipKeys[0], seconds: 0.4, speed: 1, playing: false };
  return {
    name: 'figure',
    note: '',
    identity: 'l0ng3nough2tell',
    pins: [],
    ...more,
    viewpoint: { ...viewpoint, ...more.viewpoint },
  };
}

export async function followed(address) {
  const link = await tasks.readLink(address.split('#')[1]);
  return { link, ...(await tasks.openLink(link, {})) };
}
