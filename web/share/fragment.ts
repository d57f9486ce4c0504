// A link's state as the text after its "#": "v1.", the length of what follows the next dot, and a parcel in base64url.
import * as v from 'valibot';
import { SinewError } from '../engine/errors.ts';
import { counted } from '../engine/summary.ts';
import { type Link, linkSchema } from './link-schema.ts';
import { openParcel, wrapParcel } from './parcel.ts';

const VERSION = 1;
export const LINK_LIMITS = { characters: 250_000, expandedBytes: 8_000_000 };

export async function fragmentOf({ viewpoint, ...link }: Link): Promise<string> {
  const bytes = new Uint8Array(await (await wrapParcel({ ...link, outlook: viewpoint })).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  const text = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  // Programs that find links in text drop punctuation from their ends. What follows the stated length is not read.
  return `v${VERSION}.${text.length}.${text}z`;
}

function payloadOf(fragment: string): string {
  if (fragment.length > LINK_LIMITS.characters) {
    const [has, most] = [fragment.length, LINK_LIMITS.characters].map((count) => counted(count, 'character'));
    throw new SinewError('over-limit', `It has ${has!}, and a link has at most ${most!}.`);
  }
  const [, version, length, text] = /^v(\d+)\.(\d+)\.(.*)$/s.exec(fragment) ?? /^v(\d+)\./.exec(fragment) ?? [];
  if (Number(version) > VERSION)
    throw new SinewError('too-new', 'It was made by a later version of Sinew; reload this page to update it.');
  if (/^v(1(\.\d*)?)?$/.test(fragment) || (text !== undefined && text.length < Number(length))) {
    throw new SinewError(
      'truncated',
      'It is cut off, as some chat programs do to long links; ask for it again, or for a saved review page.',
    );
  }
  if (text === undefined || Number(version) !== VERSION) throw new Error('not a link');
  return text.slice(0, Number(length));
}

/** Gives a whole and sound link, or refuses. */
export async function linkIn(fragment: string): Promise<Link> {
  try {
    const base64 = payloadOf(fragment).replaceAll('-', '+').replaceAll('_', '/');
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    return v.parse(linkSchema, await openParcel(new Blob([bytes]), LINK_LIMITS.expandedBytes), { abortEarly: true });
  } catch (error) {
    if (error instanceof SinewError) throw error;
    throw new SinewError('corrupted', 'It has been altered since it was made; ask for it again.');
  }
}
