// One HTML file that holds a viewer and a character. Names and notes are only ever in the parcel, never in the markup.
import type { Exhibit, Playback } from '../engine/preview.ts';
import type { Viewpoint } from '../engine/view.ts';
import type { Pin } from './note.ts';
import { openParcel, wrapParcel } from './parcel.ts';

export interface Review {
  exhibit: Exhibit;
  /** One for each of its clips. */
  playbacks: Playback[];
  note: string;
  pins: Pin[];
  viewpoint: Viewpoint;
  /** A link to the same character, which a reply is made from. */
  address?: string;
}

export const PARCEL_ELEMENT = 'character';

const POLICY =
  "default-src 'none'; script-src data:; style-src 'unsafe-inline'; connect-src data: blob:; img-src data: blob:";

function dataUrlOf(contents: Blob, type: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error!);
    reader.readAsDataURL(new Blob([contents], { type }));
  });
}

/** `viewer` is the script that reads the parcel and shows it. */
export async function writeReviewPage(review: Review, viewer: Blob): Promise<Blob> {
  const page = [
    '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n',
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">\n`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">\n<title>Sinew review</title>\n',
    '<link rel="icon" href="data:,">\n',
    `<script type="application/octet-stream" id="${PARCEL_ELEMENT}">`,
    await dataUrlOf(await wrapParcel(review), 'application/octet-stream'),
    '</script>\n<script type="module" src="',
    await dataUrlOf(viewer, 'text/javascript'),
    '"></script>\n</head>\n<body><noscript>This review needs JavaScript.</noscript></body>\n</html>\n',
  ];
  return new Blob(page, { type: 'text/html' });
}

export async function readReview(parcelUrl: string): Promise<Review> {
  return (await openParcel(await (await fetch(parcelUrl)).blob())) as Review;
}
