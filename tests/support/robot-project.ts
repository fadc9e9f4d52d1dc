import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeSacm } from '../../shared/sacm/write.ts';
import { caseFrom, edited } from './authoring.ts';
import { defineTerm, ROBOT } from './kept-case.ts';
import { expectSaved, openFolder } from './opening.ts';

/** Opens a folder that holds one small case, and gives the path of its file. */
export async function openProject(workstation, outline = ROBOT) {
  const path = join(workstation.folder, 'case.sacm');
  writeFileSync(path, writeSacm(edited(caseFrom(outline), [defineTerm('safe state', 'Stopped, with the brake on')])));
  await openFolder(workstation);
  return path;
}

/** What `casewright check` makes of the folder once the app has saved: its exit code, and "G4 rule" for each problem. */
export async function checkFolder(workstation, ...options) {
  await expectSaved(workstation.page);
  const { code, stdout } = await workstation.run(['check', workstation.folder, '--json', ...options]);
  const problems = JSON.parse(stdout).findings.filter(({ severity }) => severity === 'problem');
  return { code, problems: problems.map(({ label, rule }) => `${label} ${rule}`).sort() };
}
