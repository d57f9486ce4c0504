// What one tab remembers through a reload, and other tabs do not share.
import { newId } from './ids.ts';

interface TabState {
  id?: string;
  /** Where its document is saved. */
  slot?: string;
  /** The link in its address bar was made here, so it is not one to review. */
  authored?: boolean;
}

export function tabState(): TabState {
  return (history.state ?? {}) as TabState;
}

export function tabId(): string {
  if (!tabState().id) updateTab({ id: newId() });
  return tabState().id!;
}

export function pageAddress(): string {
  return location.origin + location.pathname;
}

export function updateTab(change: TabState, address?: string): void {
  history.replaceState({ ...tabState(), ...change }, '', address);
}
