/** The right to change one project, which one tab holds at a time. A tab without it queues for it. */
export class WriterLock {
  held = false;
  private release: (() => void) | undefined;
  private readonly name: string;
  private queued = new AbortController();

  /** `onChange` is called when the lock arrives later, or is taken away. */
  constructor(
    project: string,
    private readonly onChange: () => void,
  ) {
    this.name = `casewright-writer-${project}`;
  }

  async acquire(): Promise<void> {
    await this.request({ ifAvailable: true });
    if (!this.held) this.queue();
  }

  async takeOver(): Promise<void> {
    this.queued.abort();
    await this.request({ steal: true });
  }

  close(): void {
    this.queued.abort();
    this.held = false;
    this.release?.();
  }

  private queue(): void {
    this.queued = new AbortController();
    void this.request({ signal: this.queued.signal }).then(() => this.held && this.onChange());
  }

  /** Settles once the request is answered; the lock is then held until `close`, or until another tab takes it. */
  private request(options: LockOptions): Promise<void> {
    return new Promise((answered) => {
      let granted = false;
      const hold = async (lock: Lock | null): Promise<void> => {
        this.held = granted = lock !== null;
        answered();
        if (granted) await new Promise<void>((release) => (this.release = release));
      };
      navigator.locks.request(this.name, options, hold).catch(() => {
        answered();
        if (!granted || !this.held) return;
        this.held = false;
        this.queue();
        this.onChange();
      });
    });
  }
}

export async function isOpenForWriting(project: string): Promise<boolean> {
  const { held = [] } = await navigator.locks.query();
  return held.some(({ name }) => name === `casewright-writer-${project}`);
}
