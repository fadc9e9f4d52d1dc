import { hashBytes } from '../../shared/hash.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { CaseFile } from '../store/case-file.ts';
import type { Workspace } from '../workspace.ts';
import { bytesOf, Folder } from './folder.ts';

/** Whether the folder has this case's file, as it does after being moved. Refuses another case under its name. */
async function holds(folder: Folder, file: CaseFile): Promise<boolean> {
  const found = await folder.read(file.key.file);
  if (!found) return false;
  const { hash } = file.disk;
  const isOurs =
    hash !== null &&
    (hash === (await hashBytes(await bytesOf(found))) ||
      (await found.text()).includes(`"${file.state.accepted.root}"`));
  if (isOurs) return true;
  throw new Refusal(
    `The folder "${folder.handle.name}" already has a file named ${file.key.file}. Choose another folder.`,
  );
}

/** Makes a folder the open project's master, and saves to it. */
export async function linkToFolder(workspace: Workspace, handle: FileSystemDirectoryHandle): Promise<void> {
  const { project } = workspace;
  const folder = new Folder(handle);
  await workspace.link?.sync();
  await workspace.queue.run(async () => {
    project.checkWritable();
    const absent = [];
    for (const file of await project.loadAll()) if (!(await holds(folder, file))) absent.push(file);
    for (const file of absent) await file.setDisk({ ...file.disk, hash: null });
    const unwritten = [];
    for (const row of project.recordStore.rows())
      if (row.place !== 'browser' && (absent.length > 0 || !project.row.handle))
        unwritten.push({ ...row, dirty: true });
    await project.recordStore.put(unwritten, false);
    await project.update({ handle, name: handle.name });
    workspace.relink();
  });
  await workspace.link?.sync();
}

/** Writes the accepted case over a file that has gone or cannot be read. What was there is kept aside. */
export async function saveOver(workspace: Workspace, path: string): Promise<void> {
  const { project } = workspace;
  await workspace.queue.run(async () => {
    project.checkWritable();
    const [file, folder] = [await project.load(path), project.folder];
    if (!file || !folder) return;
    const found = await folder.read(path);
    if (found && folder.isLoneFile) throw new Refusal(`Mend ${path}, or download your version.`);
    const bytes = found && (await bytesOf(found));
    if (bytes) project.report(`The file that could not be read is kept as ${await folder.keepAside(path, bytes)}.`);
    await file.setDisk({ ...file.disk, hash: bytes ? await hashBytes(bytes) : null, stale: true });
  });
  await workspace.link?.sync();
}
