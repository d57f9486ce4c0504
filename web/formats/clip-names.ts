import type { Clip } from '../engine/types.ts';

/** What programs call a clip that nobody named, with any number after it. Blender joins several with "|". */
const PLACEHOLDERS = [
  'mixamo\\.?com',
  '(?:default|unreal)? ?take',
  '(?:armature|rig|root)?action',
  'anim(?:ation)?(?: ?stack)?',
  '(?:base|anim)? ?layer',
  '(?:c4d|cinema_4d)[ _](?:main|animation take)',
  'armature|clip|default|motion|scene|unnamed|untitled',
];
const PLACEHOLDER = new RegExp(`^(?:${PLACEHOLDERS.join('|')})?[ _.\\d]*$`, 'i');

function isPlaceholder(name: string): boolean {
  return /\D|^$/.test(name) && name.split('|').every((part) => PLACEHOLDER.test(part.trim()));
}

/** Each clip with such a name takes the file's, and a number if another has that. */
export function namedAfterFile(clips: Clip[], fileName: string): Clip[] {
  const taken = new Set(clips.map(({ name }) => name));
  return clips.map((clip) => {
    if (!fileName || clip.name === fileName || !isPlaceholder(clip.name)) return clip;
    let name = fileName;
    for (let number = 2; taken.has(name); number++) name = `${fileName} ${number}`;
    taken.add(name);
    return { ...clip, name };
  });
}
