import type { ComponentChildren } from 'preact';
import { IconButton } from '../controls/icon-button.tsx';

interface NoticeProps {
  /** A problem is announced at once. */
  problem?: boolean;
  /** By each button's text. */
  actions?: Record<string, () => unknown>;
  onDismiss?: () => unknown;
  /** It goes under the words. */
  extra?: ComponentChildren;
  children: ComponentChildren;
}

export function Notice({ problem, actions = {}, onDismiss, extra, children }: NoticeProps) {
  const buttons = Object.entries(actions).map(([text, act]) => (
    <button key={text} onClick={act}>
      {text}
    </button>
  ));
  return (
    <div class={problem ? 'card notice problem' : 'card notice'}>
      <div class="stack">
        <p role={problem ? 'alert' : 'status'}>{children}</p>
        {extra}
        {buttons.length > 0 && <div class="actions">{buttons}</div>}
      </div>
      {onDismiss && <IconButton icon="close" label="Dismiss" onClick={onDismiss} />}
    </div>
  );
}
