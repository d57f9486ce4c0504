import type { ChoiceProps } from './choice.tsx';

/** A row of buttons, of which one is down. */
export function Segments<Value>({ label, options, value, onChange }: ChoiceProps<Value>) {
  return (
    <div class="segments" role="group" aria-label={label}>
      {options.map(([option, text]) => (
        <button key={text} aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </div>
  );
}
