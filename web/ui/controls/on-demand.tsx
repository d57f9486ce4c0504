import { signal } from '@preact/signals';
import type { ComponentType } from 'preact';

/** A component that is fetched when it is first shown. */
export function onDemand<Props extends object = object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  const loaded = signal<ComponentType<Props> | undefined>(undefined);
  const Failure = () => <p role="alert">This part of Sinew could not be loaded; reload the page.</p>;
  let loading: Promise<unknown> | undefined;
  return function OnDemand(props: Props) {
    loading ??= load().then(
      (component) => (loaded.value = component),
      () => (loaded.value = Failure),
    );
    const Loaded = loaded.value;
    return Loaded ? <Loaded {...props} /> : null;
  };
}
