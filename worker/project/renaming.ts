import { fileOf, findRenames, type Renamed } from '../../shared/model/records/renames.ts';
import { conflictedCopies } from '../../shared/model/records/conflicted-copies.ts';
import type { SacmDocument } from '../../shared/model/sacm/document.ts';
import { readSacm } from '../../shared/model/sacm/read.ts';
import { isSameCase } from '../../shared/model/sacm/same-case.ts';
import { checkFileSize, decodeText } from '../../shared/model/sacm/xml.ts';
import { hashBytes } from '../../shared/hash.ts';
import { attempt, Refusal } from '../../shared/refusal.ts';
import type { CaseFile } from '../store/case-file.ts';
import { bytesOf, stampOf, type Folder } from './folder.ts';
import { argumentFilesIn } from './listing.ts';
import type { Project } from './project.ts';

async function documentIn(found: File | undefined): Promise<SacmDocument | undefined> {
  if (!found || attempt(() => checkFileSize(found.size)) instanceof Refusal) return undefined;
  const bytes = await bytesOf(found);
  const doc = attempt(() => readSacm(decodeText(bytes)));
  return doc instanceof Refusal ? undefined : doc;
}

/** Keeps a case's history, draft and records with it when its file is renamed or moved. */
export class Renaming {
  /** The files that have turned up since the project was last closed. A new name may come before the old one goes. */
  private readonly arriving = new Set<string>();
  private readonly hashes = new Map<string, { stamp: string; hash: string }>();
  private lost = '';

  constructor(private readonly project: Project) {}

  /** `listed` are the folder's argument files now, and `project.row.files` still those of before. */
  async followFiles(folder: Folder, listed: readonly string[]): Promise<void> {
    const { project } = this;
    const files = await project.loadAll();
    const unopened = listed.filter((path) => !project.cases.has(path));
    for (const path of unopened) if (!project.row.files.includes(path)) this.arriving.add(path);
    for (const file of files) {
      const from = file.key.file;
      if (file.disk.hash === null || listed.includes(from) || (await folder.read(from))) continue;
      // A sync service moves the losing version away just before it brings the winning one.
      const losers = await conflictedCopies(unopened, [from], async () => '');
      const candidates = unopened.filter((path) => !project.cases.has(path) && !losers.has(path));
      const to = await this.successorOf(folder, file, candidates);
      if (to === undefined) continue;
      await project.host.queue.run(() => project.rename(file, to));
      project.report(`${from} is now ${to}. Its history, draft and records go with it.`);
    }
  }

  /** Finds the files of records that name one which is gone. */
  async followRecords(folder: Folder): Promise<void> {
    const { project } = this;
    const { asStored: records, renamed: before } = project.recordStore;
    const { renamed, lost } = await findRenames(
      records,
      {
        paths: project.files,
        exists: (path) => this.keepsItsRecords(folder, path),
        read: async (path) => project.cases.get(path)?.state.accepted ?? documentIn(await folder.read(path)),
      },
      before,
    );
    if (JSON.stringify(renamed) !== JSON.stringify(before)) await this.adopt(renamed, before);
    if (lost.length > 0 && lost.join() !== this.lost)
      project.report(`The folder has sign-offs, comments or other records of ${lost.join(', ')}, but no such file.`);
    this.lost = lost.join();
  }

  /**
   * Whether a file that is not among the project's is there as a case of its own. One that has come since they were
   * listed may be a listed file's other name, and giving it the records now would leave that with nothing suspect.
   */
  private async keepsItsRecords(folder: Folder, path: string): Promise<boolean> {
    const { files, row, recordStore } = this.project;
    const isThere = async (name: string): Promise<boolean> =>
      (await folder.read(name).catch(() => undefined)) !== undefined;
    if (!(await isThere(path))) return false;
    const mayBeRenamed =
      Object.hasOwn(recordStore.renamed, path) || (await Promise.all(files.map(isThere))).includes(false);
    if (!mayBeRenamed || row.files.includes(path)) return true;
    return !(await argumentFilesIn(folder)).files.includes(path) && isThere(path);
  }

  private async adopt(renamed: Renamed, before: Renamed): Promise<void> {
    const { project } = this;
    await project.host.queue.run(async () => {
      if (project.recordStore.renamed !== before) return;
      const filesOf = (): Set<unknown> => new Set(project.recordStore.records.stored().map(fileOf));
      const had = filesOf();
      await project.update({ renamed });
      const have = filesOf();
      for (const [from, to] of Object.entries(before))
        if (!had.has(from) && have.has(from) && project.files.includes(from) && project.files.includes(to))
          project.report(
            `${from} is back beside ${to}, and has its sign-offs, suspect claims and other records again. ${to} no longer shows them.`,
          );
      for (const [from, to] of Object.entries(renamed))
        if (!Object.hasOwn(before, from)) project.report(`The records of ${from} go with its new name, ${to}.`);
    });
  }

  /** The one file with the same bytes or, among those that are new, with the same case. An older look-alike is no rename. */
  private async successorOf(
    folder: Folder,
    file: CaseFile,
    candidates: readonly string[],
  ): Promise<string | undefined> {
    const [identical, alike]: [string[], string[]] = [[], []];
    for (const path of candidates) {
      const found = await folder.read(path);
      if (!found) continue;
      if ([file.disk.hash, file.disk.saving?.hash].includes(await this.hashOf(path, found))) identical.push(path);
      const doc = identical.length === 0 && this.arriving.has(path) ? await documentIn(found) : undefined;
      if (doc && isSameCase(doc, file.state.accepted)) alike.push(path);
    }
    const fresh = identical.filter((path) => this.arriving.has(path));
    const [only, other] = [fresh, identical, alike].find(({ length }) => length > 0) ?? [];
    return other === undefined ? only : undefined;
  }

  private async hashOf(path: string, found: File): Promise<string> {
    const known = this.hashes.get(path);
    const stamp = stampOf(found);
    const hash = known?.stamp === stamp ? known.hash : await hashBytes(await bytesOf(found));
    this.hashes.set(path, { stamp, hash });
    return hash;
  }
}
