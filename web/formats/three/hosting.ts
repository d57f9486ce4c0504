// three.js's loaders are written for a page. These give them what they expect of one, in a worker or under Node.

const ignore = () => undefined;
/** A loader's remarks are for programmers, and would break into the command's own output. */
const SILENT_CONSOLE = { ...console, debug: ignore, error: ignore, info: ignore, log: ignore, warn: ignore };

/** Runs `parse` in silence and with these globals. It must not be asynchronous, so that nothing else sees them. */
export function hosted<Result>(parse: () => Result, globals: Record<string, unknown> = {}): Result {
  const lent = Object.entries({ ...globals, console: SILENT_CONSOLE });
  const originals = lent.map(([name]) => [name, Object.getOwnPropertyDescriptor(globalThis, name)] as const);
  for (const [name, value] of lent) Object.defineProperty(globalThis, name, { value, configurable: true });
  try {
    return parse();
  } finally {
    for (const [name, original] of originals) {
      if (original) Object.defineProperty(globalThis, name, original);
      else Reflect.deleteProperty(globalThis, name);
    }
  }
}
