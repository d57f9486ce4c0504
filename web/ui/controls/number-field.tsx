import { CommittedInput } from './committed-input.tsx';

interface NumberFieldProps {
  label: string;
  value: number | undefined;
  range?: readonly [number, number];
  /** Whole numbers, unless this is given. */
  step?: 'any';
  /** If given, the field may be left empty. */
  placeholder?: string;
  onChange: (value: number | undefined) => void;
}

/** The browser explains a value that does not fit, and it goes no further. */
export function NumberField({ label, value, range, step, placeholder, onChange }: NumberFieldProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <CommittedInput
        type="number"
        min={range?.[0]}
        max={range && Number.isFinite(range[1]) ? range[1] : undefined}
        step={step}
        required={placeholder === undefined}
        placeholder={placeholder}
        value={value === undefined ? '' : Number(value.toFixed(5))}
        onCommit={(input) => {
          if (input.reportValidity()) onChange(input.value === '' ? undefined : input.valueAsNumber);
        }}
      />
    </label>
  );
}

type Point = [number, number, number];

export function PointFields({ point, onChange }: { point: Point; onChange: (point: Point) => void }) {
  return (
    <div class="row point">
      {['X', 'Y', 'Z'].map((label, axis) => (
        <NumberField
          key={label}
          label={label}
          step="any"
          value={point[axis]}
          onChange={(value) => onChange(point.with(axis, value!) as Point)}
        />
      ))}
    </div>
  );
}
