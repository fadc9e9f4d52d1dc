import { z } from 'zod';
import { openItems } from '../../assurance/open-items/open-items.ts';
import { topsOf } from '../../model/gsn/tops.ts';
import { modulesOf } from '../../model/gsn/modules.ts';
import { allClaimPoints, gsnView } from '../../model/gsn/view.ts';
import { catalogInUse } from '../../assurance/guidelines/in-use.ts';
import { checkInsideProject } from '../../model/records/project-layout.ts';
import { Refusal } from '../../refusal.ts';
import { caseName, elementsOf } from '../../model/sacm/document.ts';
import { languagesOf } from '../../model/gsn/languages.ts';
import type { SacmElement } from '../../model/sacm/element.ts';
import { envelopeOf } from './answer.ts';
import { countsByTranslation, countsByType } from './census.ts';
import { orAbsent, summaryOf } from './element-shapes.ts';
import { authoringRules } from './guidance.ts';
import { pageOf } from './paging.ts';
import { defineTool, NAVIGATES, READS, type AgentProject, type ReadOnlyCall, type Result } from './tool.ts';
import { narratedPackages } from '../../model/gsn/introductions.ts';

export const guidanceFor = ({ snapshot }: ReadOnlyCall): Result => ({
  authoring_guidance: authoringRules(catalogInUse(snapshot.records)),
});

async function overviewOf(call: ReadOnlyCall): Promise<Result> {
  const files = (await call.project.files()) ?? [];
  const { document: doc, file } = call.snapshot;
  const root = doc.elements.get(doc.root) as SacmElement;
  const tops = elementsOf(doc, topsOf(doc));
  const modules = modulesOf(doc);
  const { status, counts } = openItems(call.snapshot);
  return {
    open_items: { status, counts },
    case_id: root.id,
    case_name: caseName(doc),
    case_description: root.fields.text,
    packages_with_narrative: orAbsent(
      narratedPackages(doc)
        .slice(0, 20)
        .map(({ id }) => id),
    ),
    project_path: call.project.name,
    loaded_file: file,
    other_case_files: orAbsent(files.filter((path) => path !== file)),
    load_warnings: orAbsent(doc.source.warnings.slice(0, 10)),
    element_count: doc.elements.size,
    element_counts_by_type: Object.fromEntries(countsByType(doc)),
    gsn_element_count: gsnView(doc).nodes.size,
    assurance_claim_point_count: allClaimPoints(doc).length,
    primary_language: languagesOf(doc).primary,
    translated_languages: Object.fromEntries(countsByTranslation(doc)),
    top_elements: pageOf(tops, (top) => summaryOf(doc, top), { bytes: 2_000 }).rows,
    top_element_count: tops.length,
    modules: pageOf(modules, ({ id, name }) => ({ id, name }), { bytes: 1_500 }).rows,
    module_count: modules.length,
    ...guidanceFor(call),
  };
}

async function filesOf(project: AgentProject): Promise<readonly string[]> {
  const files = await project.files();
  if (files) return files;
  throw new Refusal('This case is a lone file, not a project folder, so it has no other argument files.', 'no_folder');
}

export const CASE_TOOLS = [
  defineTool({
    name: 'get_case_overview',
    description:
      'The open case at a glance: name, counts, languages, top goals, modules and the authoring rules. Start here. Every result gives `view` (working_draft includes text that nobody has accepted) and the `working_revision` and `context_generation` that changes must quote.',
    input: z.strictObject({}),
    annotations: READS,
    offline: true,
    run: overviewOf,
  }),
  defineTool({
    name: 'list_case_files',
    unlisted: true,
    description: "The project's argument files, and which one is loaded. Each has a draft of its own.",
    input: z.strictObject({}),
    annotations: READS,
    offline: true,
    run: async ({ project, snapshot }) => ({
      case_files: (await filesOf(project)).map((path) => ({ path, loaded: path === snapshot.file })),
      note: 'The other tools work on the loaded file. open_case_file loads another.',
    }),
  }),
  defineTool({
    name: 'open_case_file',
    description:
      "Loads another of the project's argument files and gives its overview. The person's view switches too.",
    input: z.strictObject({ path: z.string().describe("One of the overview's `other_case_files`.") }),
    annotations: NAVIGATES,
    offline: true,
    async run(call, args) {
      const path = args.path.replaceAll('\\', '/').replace(/^\.\//, '');
      checkInsideProject(path);
      if (path === call.snapshot.file) return overviewOf(call);
      if (!(await filesOf(call.project)).includes(path))
        throw new Refusal(
          `The project has no argument file "${path}". get_case_overview gives those it has.`,
          'not_found',
        );
      const opened = await call.project.open(path);
      return { ...envelopeOf(opened), ...(await overviewOf(opened)) };
    },
  }),
];
