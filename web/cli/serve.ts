import { once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { type AddressInfo, isIPv6 } from 'node:net';
import { dirname } from 'node:path';
import sirv from 'sirv';
import { SinewError } from '../engine/errors.ts';
import { ISOLATION_HEADERS } from '../offline/isolation.ts';
import type { Options } from './arguments.ts';
import { blaming } from './files.ts';
import { DEFAULTS } from './grammar.ts';
import type { Report } from './reports.ts';

function pageFolder(): string {
  try {
    return dirname(createRequire(import.meta.url).resolve('#page'));
  } catch {
    throw new SinewError('unsupported', 'The page is not built; run ./run build first.');
  }
}

/** Resolves once the server listens, which then keeps the process alive. */
export async function servePage({ host = DEFAULTS.host, port = DEFAULTS.port }: Options): Promise<Report> {
  // With `dev`, files are looked for at each request, so that a new build is served without a restart.
  const files = sirv(pageFolder(), { dev: true, etag: true });
  const server = createServer((request, response) => {
    response.setHeaders(new Map(Object.entries(ISOLATION_HEADERS)));
    // The page asks for no ranges, and sirv throws on one that runs backwards.
    delete request.headers.range;
    files(request, response);
  });
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw blaming(`${host}, port ${port}`, error);
    throw new SinewError(
      'bad-input',
      `Port ${port} is in use; choose another with --port, or any free one with --port 0.`,
    );
  }
  const url = `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}/`;
  return { json: { url }, lines: [`Sinew is at ${url} until you press Ctrl+C.`], warnings: [] };
}
