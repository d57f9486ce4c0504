// A reply is the link that was reviewed with more notes in it, so it shows them to someone who has nothing else.
import { SinewError } from '../engine/errors.ts';
import { LINK_LIMITS, fragmentOf, linkIn } from './fragment.ts';
import { CARRIED_CLIP, MOST_PINS, type Pin, withPins } from './note.ts';

export async function writeReply(address: string, own: Pin[]): Promise<string> {
  const [page, fragment] = address.split('#') as [string, string];
  const link = await linkIn(fragment);
  // The author knows the clip that the link carries by the key that it had there.
  const keyOf = (key: string) => (link.carried && key === CARRIED_CLIP ? (link.viewpoint.clip ?? key) : key);
  const added = own.map(({ clip, ...pin }) => ({ ...pin, clip: clip && { ...clip, key: keyOf(clip.key) } }));
  const pins = withPins(link.pins ?? [], added);
  const reply = await fragmentOf({ ...link, pins, reply: true });
  if (pins.length > MOST_PINS || reply.length > LINK_LIMITS.characters)
    throw new SinewError('over-limit', 'There are too many notes for one link; delete or shorten some of yours.');
  return `${page}#${reply}`;
}
