/**
 * Gives whether it was copied. Safari lets a page write to the clipboard only during the click, so it is handed a promise
 * of the text.
 */
export async function copyText(coming: Promise<string | undefined>): Promise<boolean> {
  const blob = coming.then((text) => {
    if (text === undefined) throw new Error('There is nothing to copy.');
    return new Blob([text], { type: 'text/plain' });
  });
  blob.catch(() => undefined);
  try {
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
    return true;
  } catch {
    return false;
  }
}
