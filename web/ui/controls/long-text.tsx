import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** The first few lines of a text, and a button for the rest if there is any. */
export function LongText({ text }: { text: string }) {
  const paragraph = useRef<HTMLParagraphElement>(null);
  const [whole, setWhole] = useState(false);
  const [cut, setCut] = useState(false);
  useLayoutEffect(() => {
    const element = paragraph.current!;
    const observer = new ResizeObserver(() => setCut(element.scrollHeight > element.clientHeight + 1));
    observer.observe(element);
    return () => observer.disconnect();
  }, [text]);
  return (
    <div class="long-text">
      <p class={whole ? 'note' : 'note first-lines'} ref={paragraph}>
        {text}
      </p>
      {(cut || whole) && (
        <button aria-expanded={whole} onClick={() => setWhole(!whole)}>
          {whole ? 'Show less' : 'Show more'}
        </button>
      )}
    </div>
  );
}
