// What stands in each pane of the picture. Another skinning, other weights and another version are each a second side.
import type { Exhibit } from './preview.ts';
import type { Blending } from './types.ts';
import type { View } from './view.ts';

export interface Side {
  exhibit: Exhibit;
  blending: Blending;
  /** One that stands alone has none. */
  label?: string;
  remark?: string;
  /** It is another version, which nothing that the user does is meant for. */
  foreign?: boolean;
}

function weightsBy(method: string = 'its own'): string {
  return `${method.charAt(0).toUpperCase()}${method.slice(1)} weights`;
}

/** One or two, with the character itself first. */
export function sidesOf(exhibit: Exhibit, { compare, blending }: View): Side[] {
  const { rival, version, character, pose } = exhibit;
  if (compare === 'skinning') {
    return [
      { exhibit, blending: 'linear', label: 'Linear' },
      { exhibit, blending: 'dual-quaternion', label: 'Dual quaternion' },
    ];
  }
  if (compare && compare === rival?.method) {
    const reweighed = { ...exhibit, character: { ...character, body: { ...character.body, weights: rival.weights } } };
    return [
      { exhibit, blending, label: weightsBy(exhibit.method) },
      { exhibit: reweighed, blending, label: weightsBy(compare) },
    ];
  }
  if (!version) return [{ exhibit, blending }];
  return [
    { exhibit, blending, label: exhibit.name },
    {
      exhibit: { ...version.exhibit, pose },
      blending,
      label: version.exhibit.name,
      remark: version.remark,
      foreign: true,
    },
  ];
}
