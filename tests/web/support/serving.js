import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

/** Runs `sinew serve` from the script at `command`, on a free port. */
export async function startServing(command, node = process.execPath) {
  const child = spawn(node, [command, 'serve', '--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  for await (const line of createInterface(child.stdout)) {
    return { url: new URL(/http:\S+/.exec(line)[0]), stop: () => (child.kill(), exited) };
  }
  throw new Error('sinew serve ended without giving its address.');
}
