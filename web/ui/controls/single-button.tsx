import type { ButtonHTMLAttributes } from 'preact';

/** For an act that adds or removes: a double click, or a key that is held down, does it once. */
export function SingleButton({ onPress, ...rest }: { onPress: () => unknown } & ButtonHTMLAttributes) {
  return (
    <button
      {...rest}
      onClick={({ detail: clicks }) => clicks <= 1 && onPress()}
      onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
    />
  );
}
