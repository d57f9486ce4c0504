// A sheet as one HTML file, which runs no script and fetches nothing.
import { markupOf } from './markup.ts';
import styles from './sheet-page.css?inline';
import { type Entry, MotionSwitch, Sheet, tallyOf } from './sheet.tsx';

export const SHEET_FILE = 'sheet.html';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
/** Where a picture goes. No text can be taken for it, since a quotation mark in text is escaped. */
const [NO_ADDRESS, BLANK] = ['', 'src=""'];

async function base64Of(blob: Blob): Promise<string> {
  return btoa(Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(''));
}

/** In pieces, of which none holds more than one picture. */
export async function* sheetPage(title: string, entries: Entry[]): AsyncGenerator<string> {
  const pictures: Blob[] = [];
  const head = (
    <>
      <meta charset="utf-8" />
      <meta http-equiv="Content-Security-Policy" content={POLICY} />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>{title} · Sinew cast</title>
      <link rel="icon" href="data:," />
    </>
  );
  const body = (
    <div class="cast">
      <header class="card">
        <div class="title">
          <h1>{title}</h1>
          <p>{tallyOf(entries)}</p>
        </div>
        <MotionSwitch />
      </header>
      <main>
        <Sheet entries={entries} addressOf={(png) => (pictures.push(png), NO_ADDRESS)} />
      </main>
    </div>
  );
  yield `<!doctype html>\n<html lang="en">\n<head>${markupOf(head)}\n<style>${styles}</style></head>\n<body>`;
  for (const [i, piece] of markupOf(body).split(BLANK).entries()) {
    yield piece;
    if (pictures[i]) yield `src="data:image/png;base64,${await base64Of(pictures[i])}"`;
  }
  yield '</body>\n</html>\n';
}
