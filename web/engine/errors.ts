import type { ErrorCode } from './types.ts';

/** A refusal. Its message is one sentence for the user, naming the cause and, if there is one, the cure. */
export class SinewError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** `things` is a plural noun, such as "triangles". */
export function checkLimit(count: number, limit: number, things: string): void {
  if (count > limit)
    throw new SinewError('over-limit', `This needs ${count} ${things}, and Sinew takes at most ${limit}.`);
}
