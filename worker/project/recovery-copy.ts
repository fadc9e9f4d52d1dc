import { attempt, Refusal } from '../../shared/refusal.ts';
import type { CaseFile } from '../store/case-file.ts';
import { checkpointPath, NOTHING_COPIED, readState, statePath, writePortable, type Copied } from '../store/portable.ts';
import type { Folder } from './folder.ts';

/** How far the folder's copy agrees with this browser's history. Another browser may have written it. */
async function copiedSoFar(folder: Folder, file: CaseFile): Promise<Copied> {
  const path = file.key.file;
  const text = await (await folder.read(statePath(path)))?.text();
  const state = text ? attempt(() => readState(path, text)) : undefined;
  if (state instanceof Refusal && state.code === 'too_new') throw state;
  if (!state || state instanceof Refusal) return NOTHING_COPIED;
  const { seq, hash } = state.head.history;
  const [entry] = await file.entriesAfter(seq - 1, seq);
  return entry?.hash === hash ? { seq, checkpoint: state.checkpoint } : NOTHING_COPIED;
}

/** Keeps each argument file's history and draft in the folder too, for when the browser's data is cleared. */
export class RecoveryCopy {
  private readonly written = new WeakMap<CaseFile, Copied & Pick<CaseFile, 'state' | 'disk'>>();

  async write(folder: Folder, file: CaseFile): Promise<void> {
    const { state, disk } = file;
    const path = file.key.file;
    const last = (await folder.read(statePath(path))) && this.written.get(file);
    if (state.head.revision === 0 || (last?.state === state && last.disk === disk)) return;
    const before = last ?? (await copiedSoFar(folder, file));
    await folder.ignoreLocalInGit();
    const copied = await writePortable(file, before, (target, text) => folder.write(target, text));
    if (before.checkpoint !== copied.checkpoint) await folder.remove(checkpointPath(path, before.checkpoint));
    this.written.set(file, { ...copied, state, disk });
  }
}
