import { signal } from '@preact/signals';
import type { ComponentType } from 'preact';

/** A component that is fetched when it is first shown. */
export function onDemand(load: () => Promise<ComponentType>): ComponentType {
  const loaded = signal<ComponentType | undefined>(undefined);
  const Failure = () => <p role="alert">This part of Sinew could not be loaded; reload the page.</p>;
  let loading: Promise<unknown> | undefined;
  return function OnDemand() {
    loading ??= load().then(
      (component) => (loaded.value = component),
      () => (loaded.value = Failure),
    );
    const Loaded = loaded.value;
    return Loaded ? <Loaded /> : null;
  };
}
