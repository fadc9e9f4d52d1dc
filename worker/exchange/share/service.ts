import { inputFileOf } from '../../../shared/files/input-file.ts';
import {
  DEFAULT_PARTS,
  type OptionalPart,
  type WriteOptions,
  type Written,
} from '../../../shared/exchange/formats/writers/writer.ts';
import { writeCase, writerFor } from '../../../shared/registry/writers.ts';
import { gsnView } from '../../../shared/model/gsn/view.ts';
import { baselinesOf } from '../../../shared/change/history/baselines.ts';
import { languagesOf } from '../../../shared/model/gsn/languages.ts';
import { conflictsIn } from '../../../shared/views/merge/conflict.ts';
import { briefOf, nodesWith, type Brief } from '../../../shared/views/outline/brief.ts';
import { snapshotOf } from '../../../shared/views/reader/snapshot.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { caseName } from '../../../shared/model/sacm/document.ts';
import type { Id } from '../../../shared/model/sacm/element.ts';
import { importFindings, readFindings, type FindingsTally } from '../../../shared/exchange/share/import-findings.ts';
import { partsIn } from '../../../shared/exchange/share/parts.ts';
import { giveShareId } from '../../../shared/exchange/share/share-ids.ts';
import { VIEWER_TEMPLATE } from '../../../shared/exchange/share/viewer-template.ts';
import { observeEvidence } from '../../assurance/sources/pins.ts';
import type { Preview, Workspace } from '../../workspace.ts';
import { variantField } from '../../../shared/model/gsn/project-fields.ts';

/** What there is to choose from before a case is shared or exported. */
export interface Choices {
  readonly name: string;
  /** The primary one first. */
  readonly languages: readonly string[];
  /** The latest first. */
  readonly baselines: readonly string[];
  readonly branches: readonly Brief[];
  readonly variants: readonly string[];
  /** The variant that is on the screen. */
  readonly variant?: string;
  readonly parts: Readonly<Record<OptionalPart, number>>;
  readonly defaultParts: readonly OptionalPart[];
  readonly hasDraft: boolean;
  /** How many elements have a merge conflict that is not settled. */
  readonly conflicts: number;
  /** The past version that is on the screen. */
  readonly shown?: Preview['past'];
}

async function viewerTemplate(): Promise<string> {
  // The worker's scripts lie one folder below the app's own.
  const response = await fetch(new URL(`../../${VIEWER_TEMPLATE}`, self.location.href)).catch(() => undefined);
  if (!response?.ok) throw new Refusal('The viewer could not be loaded. Check the connection, then try again.');
  return response.text();
}

export function shareService(workspace: Workspace) {
  return {
    /** `candidates` are the elements whose branch the person may mean. Those that are not accepted are not offered. */
    choices(candidates: readonly Id[]): Choices {
      const { accepted, file, records, base } = workspace.snapshot();
      const { primary, others } = languagesOf(accepted);
      return {
        name: caseName(accepted),
        languages: [...new Set([primary, ...others])],
        baselines: baselinesOf(records, file).map(({ name }) => name),
        branches: nodesWith(gsnView(accepted).nodes, [...new Set(candidates)]).map((node) => briefOf(node, null)),
        variants: variantField(accepted)?.choices ?? [],
        variant: workspace.shown().variant?.name,
        parts: partsIn(snapshotOf(accepted, file, records)),
        defaultParts: DEFAULT_PARTS,
        hasDraft: base !== undefined,
        conflicts: conflictsIn(accepted).length,
        shown: workspace.preview?.past,
      };
    },

    /** The format is chosen by a file ending, as on the command line. */
    async write(ending: string, options: WriteOptions): Promise<Written> {
      await workspace.recordsRead();
      await observeEvidence(workspace);
      if (ending === '.html' && workspace.project.writable)
        await workspace.putRecords(() => giveShareId(workspace.snapshot(), crypto.randomUUID()));
      const [snapshot, now] = [workspace.snapshot(), new Date().toISOString()];
      const { origin, ...written } = await writeCase(writerFor(ending), snapshot, options, {
        now,
        viewerTemplate,
        keepsOrigins: true,
      });
      if (origin && workspace.project.writable) {
        const { keepOrigin } = await import('../../../shared/exchange/formats/update/origin.ts');
        await workspace.putRecords((records) => keepOrigin(records, snapshot.file, origin));
      }
      return written;
    },

    async importFindings(file: File): Promise<FindingsTally> {
      const findings = readFindings(await inputFileOf(file));
      await workspace.recordsRead();
      let tally!: FindingsTally;
      await workspace.putRecords(() => {
        const imported = importFindings(workspace.snapshot(), findings);
        tally = imported.tally;
        return imported.changes;
      });
      return tally;
    },
  };
}
