/** Strokes on a square of 20. */
const PATHS = {
  undo: 'M7 4 3.5 7.5 7 11M4 7.5h8a4.25 4.25 0 0 1 0 8.5H8',
  redo: 'm13 4 3.5 3.5L13 11m3-3.5H8A4.25 4.25 0 0 0 8 16h4',
  play: 'M6.5 4.2v11.6L16 10z',
  pause: 'M7 4.5v11m6-11v11',
  back: 'M5.5 5v10M14 5l-5 5 5 5',
  on: 'M14.5 5v10M6 5l5 5-5 5',
  keys: 'M7 7.3a3 3 0 1 1 4.4 2.7c-.9.500-1.4 1-1.4 2.2m0 3.3v.1',
  close: 'm5.5 5.5 9 9m0-9-9 9',
};

interface IconButtonProps {
  icon: keyof typeof PATHS;
  label: string;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, disabled, onClick }: IconButtonProps) {
  return (
    <button class="icon" aria-label={label} title={label} disabled={disabled} onClick={onClick}>
      <svg viewBox="0 0 20 20" aria-hidden="true">
        <path d={PATHS[icon]} />
      </svg>
    </button>
  );
}
