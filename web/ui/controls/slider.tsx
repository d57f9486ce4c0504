import { CommittedInput } from './committed-input.tsx';

interface SliderProps {
  label: string;
  value: number;
  range: readonly [number, number];
  step?: number;
  /** The value in words. */
  shown?: string;
  /** All the way through a drag. */
  onSlide?: (value: number) => void;
  /** Once, at the end of it. */
  onChange?: (value: number) => void;
}

export function Slider({ label, value, range: [min, max], step, shown, onSlide, onChange }: SliderProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <CommittedInput
        type="range"
        aria-label={label}
        aria-valuetext={shown}
        {...{ min, max, step, value }}
        onEdit={({ valueAsNumber }) => onSlide?.(valueAsNumber)}
        onCommit={({ valueAsNumber }) => onChange?.(valueAsNumber)}
      />
      {shown && <small class="reading">{shown}</small>}
    </label>
  );
}
