import { counted } from '../../engine/summary.ts';
import { doubtfulIn } from '../../engine/work.ts';
import type { OpenDocument } from '../../project/project.ts';
import type { Step } from '../../project/tools.ts';
import { capitalised } from '../controls/choice.tsx';

/** Where a step stands, in a few words, and whether it needs a look. */
export function summaryOf(step: Step, { name, work, preview }: OpenDocument): { text: string; caution?: boolean } {
  const { character, recipe, unpainted } = work;
  switch (step) {
    case 'Model':
      return { text: name };
    case 'Skeleton': {
      const doubtful = doubtfulIn(work).length;
      const joints = counted(work.rig.keys.length, 'joint');
      return doubtful > 0 ? { text: `${joints}, ${doubtful} to check`, caution: true } : { text: joints };
    }
    case 'Weights':
      return {
        text: capitalised(unpainted.report?.method ?? 'its own') + (recipe.strokes.length > 0 ? ', painted' : ''),
      };
    case 'Motion': {
      const others = character.clips.length - 1;
      return { text: (preview.playback?.name ?? 'None') + (others > 0 ? ` and ${others} more` : '') };
    }
    case 'Attachments': {
      const rigid = (work.base.attachments ?? []).flatMap(({ kind, chains }) => (chains > 0 ? [] : capitalised(kind)));
      return {
        text: [...new Set([...character.springs.chains.map((chain) => chain.name), ...rigid])].join(', ') || 'None',
      };
    }
    case 'Soft tissue':
      return { text: character.anchors.length > 0 ? counted(character.anchors.length, 'anchor') : 'None' };
    case 'Export':
      return { text: 'Files and reviews' };
  }
}
