/** An expected failure. Its message is for the person or agent who asked: the place, the cause and the fix. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    message: string,
    readonly code: string = 'bad_request',
  ) {
    super(message);
  }
}

/** The result of `task`, or its refusal. Any other error is a bug and is thrown on. */
export function attempt<T>(task: () => T): T | Refusal {
  try {
    return task();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
