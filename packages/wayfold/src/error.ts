// The one kind of error that the package throws.

export type ErrorCode =
  | 'invalid_argument'
  | 'invalid_edit'
  | 'invalid_json'
  | 'invalid_map'
  | 'invalid_query'
  | 'damaged_file'
  | 'newer_file'
  | 'too_large'
  | 'left_out'
  | 'digest_mismatch'
  | 'disposed'
  | 'load_failed'
  | 'crashed';

/**
 * Bad input, which changed nothing. Finding no route is an answer, and is never thrown.
 *
 * @example
 * try {
 *   await load('/level.wayfold');
 * } catch (error) {
 *   if (error instanceof WayfoldError && error.code === 'newer_file') location.reload();
 * }
 */
export class WayfoldError extends Error {
  override readonly name = 'WayfoldError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** The refusal ends with the engine's feature that is missing. */
function advice(refusal: string): string {
  return `; import from '${/`(live-navmesh|any-agent)`$/.test(refusal) ? 'wayfold/navmesh' : 'wayfold'}'`;
}

/** What a wasm module threw, as an `Error`. */
export function translate(thrown: unknown): unknown {
  if (typeof thrown === 'string') {
    const colon = thrown.indexOf(':');
    const code = thrown.slice(0, colon) as ErrorCode;
    return new WayfoldError(
      code,
      thrown.slice(colon + 1) + (code === 'left_out' ? advice(thrown) : ''),
    );
  }
  if (thrown instanceof WebAssembly.RuntimeError) {
    const message = 'the engine stopped: it ran out of memory, or has a bug';
    return new WayfoldError('crashed', message, { cause: thrown });
  }
  return thrown;
}

export function guard<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    throw translate(thrown);
  }
}
