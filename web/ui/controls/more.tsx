import type { ComponentChildren } from 'preact';

/** Detail that unfolds on request. */
export function More({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <details>
      <summary>{label}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}
