import { useRef } from 'preact/hooks';
import { INPUT_FORMATS, SIDE_FILE_FORMATS } from '../../formats/kinds.ts';

export function FileButton({ label, onPick }: { label: string; onPick: (files: File[]) => void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button onClick={() => input.current?.click()}>{label}</button>
      <input
        ref={input}
        type="file"
        hidden
        multiple
        accept={[...INPUT_FORMATS, ...SIDE_FILE_FORMATS].map((extension) => `.${extension}`).join()}
        onChange={({ currentTarget }) => {
          onPick(Array.from(currentTarget.files ?? []));
          // So that picking the same file again is a change too.
          currentTarget.value = '';
        }}
      />
    </>
  );
}
