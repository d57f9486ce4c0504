import { readFileSync, readdirSync } from 'node:fs';
import { get } from 'node:http';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { COMMAND, Workspace } from './support/command.js';
import { startServing } from './support/serving.js';

const work = new Workspace();
let server;
beforeAll(async () => (server = await startServing(COMMAND)));
afterAll(async () => {
  await server.stop();
  work.remove();
});

/** Unlike fetch, this sends the path as it is written. */
function responseTo(path, headers = {}) {
  const { hostname, port } = server.url;
  return new Promise((resolve) => get({ hostname, port, path, headers }, (response) => resolve(response.resume())));
}

test('serves the built page on the loopback address', async () => {
  expect(server.url.hostname).toBe('127.0.0.1');
  expect(await (await fetch(server.url)).text()).toBe(readFileSync('dist/web/index.html', 'utf8'));
  const module = readdirSync('dist/web/assets').find((name) => name.endsWith('.wasm'));
  expect((await responseTo(`/assets/${module}`)).headers['content-type']).toBe('application/wasm');
});

test('isolates the page, when it is cached too', async () => {
  const isolation = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
  const fresh = await responseTo('/');
  expect(fresh.headers).toMatchObject(isolation);
  const cached = await responseTo('/', { 'if-none-match': fresh.headers.etag });
  expect([cached.statusCode, cached.headers]).toMatchObject([304, isolation]);
});

test.each(['/missing.js', '/../../package.json', '/%2e%2e/cli/sinew.js', '/%00', '/%'])('has no %s', async (path) => {
  expect((await responseTo(path)).statusCode).toBe(404);
});

test('outlives a malformed range', async () => {
  expect((await responseTo('/', { range: 'bytes=20-10' })).statusCode).toBe(200);
});

test('says when its port is in use', () => {
  expect(work.run(`serve --port ${server.url.port}`)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(`^sinew: Port ${server.url.port} is in use; choose another with --port[^\n]+\n$`),
  });
});

test.each(['serve page', 'serve --port 70000'])('"%s" is a wrong call', (line) => {
  expect(work.run(line).status).toBe(2);
});
