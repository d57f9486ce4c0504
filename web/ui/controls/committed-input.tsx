import type { InputHTMLAttributes } from 'preact';
import { useRef } from 'preact/hooks';

type Props = Omit<InputHTMLAttributes, 'value' | 'onInput' | 'onChange' | 'onBlur'> & {
  value: string | number;
  onEdit?: (input: HTMLInputElement) => void;
  onCommit?: (input: HTMLInputElement) => void;
};

/** Until it is committed, what the user has typed or slid stays, though a job that ends meanwhile renders the page again. */
export function CommittedInput({ value, onEdit, onCommit, ...rest }: Props) {
  const pending = useRef<string>(undefined);
  return (
    <input
      {...(rest as InputHTMLAttributes)}
      value={pending.current ?? value}
      onInput={({ currentTarget }) => {
        pending.current = currentTarget.value;
        onEdit?.(currentTarget);
      }}
      onChange={({ currentTarget }) => {
        pending.current = undefined;
        onCommit?.(currentTarget);
      }}
      onBlur={() => (pending.current = undefined)}
    />
  );
}
