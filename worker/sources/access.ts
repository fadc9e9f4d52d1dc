import type { Operation } from '../../shared/edit/operation.ts';
import { edit } from '../../shared/history/acts.ts';
import type { CaseSnapshot } from '../../shared/reader/snapshot.ts';
import { listSources, requireSource } from '../../shared/sources/library.ts';
import type { SourceRecord } from '../../shared/sources/records.ts';
import type { Cause } from '../../shared/suspect/cause.ts';
import { clearSubjects } from '../../shared/suspect/clearing.ts';
import type { Workspace } from '../workspace.ts';

export const sourceIn = (workspace: Workspace, id: string): SourceRecord =>
  requireSource(listSources(workspace.snapshot().records), id);

interface TagEdit {
  readonly summary: string;
  readonly operations: (snapshot: CaseSnapshot) => Operation[];
  /** What the edit replaces. If that is making claims suspect, the edit needs a reason, which is stored with it. */
  readonly replaces?: readonly Pick<Cause, 'element' | 'subject'>[];
  readonly reason?: string;
}

export async function editTags(
  workspace: Workspace,
  { summary, operations, replaces = [], reason = '' }: TagEdit,
): Promise<void> {
  await workspace.change((state) => {
    const snapshot = workspace.snapshot();
    const context = workspace.personContext();
    const clearances = clearSubjects(snapshot, replaces, { ...context, reason });
    const edited = edit(state, operations(snapshot), { ...context, summary });
    return { ...edited, records: [...(edited.records ?? []), ...clearances] };
  });
}
