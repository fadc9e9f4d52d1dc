import { expect } from '@playwright/test';
import { button, press } from './controls.ts';
import { TOKEN } from './sparql-endpoint.ts';

export const assistant = (page) => page.getByRole('complementary', { name: 'Assistant' });
export const grantBar = (page) => page.getByRole('region', { name: 'Endpoint grant' });
export const endpointForm = (page) => page.getByRole('form', { name: 'Endpoint' });

export const showTab = (page, name) =>
  page.getByRole('tablist', { name: 'Linked records' }).getByRole('tab', { name }).click();

/** Answers the file chooser that `open` brings up with a path, or with a name and a text. */
export async function chooseFile(page, open, name, text = undefined) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), open()]);
  await chooser.setFiles(text === undefined ? name : { name, mimeType: 'text/plain', buffer: Buffer.from(text) });
}

/** Fills in the Endpoint tab, which must be showing, for an endpoint on this computer. */
export async function fillEndpoint(page, { address }, token = TOKEN) {
  const form = endpointForm(page);
  await form.getByLabel('Address').fill(address);
  await form.getByLabel('Host name').fill('127.0.0.1');
  await form.getByLabel('Bearer token').fill(token);
  await form.getByLabel('Allow plain HTTP').check();
}

export async function connect(page) {
  await press(endpointForm(page), 'Connect');
  await expect(button(endpointForm(page), 'Connected')).toBeVisible();
}

/** Hands the open assistant a proposal by copy and paste, and gives its card. */
export async function pasteProposal(page, proposal) {
  const panel = assistant(page);
  await panel.getByLabel('Task').selectOption(proposal.kind);
  await panel.getByLabel('Through').selectOption('paste');
  await press(panel, 'Prepare the request');
  await panel.getByLabel("The AI's answer").fill(JSON.stringify({ version: 1, ...proposal }));
  await press(panel, 'Check the answer');
  return panel.getByRole('article', { name: proposal.title });
}

/** In the dialog that "Attach as evidence" opens. */
export async function attachTo(page, label) {
  const dialog = page.getByRole('dialog', { name: 'Attach as evidence' });
  await dialog.getByRole('searchbox').fill(label);
  await dialog.getByRole('radio', { name: new RegExp(`${label}\\b`) }).check();
  await press(dialog, 'Attach');
}
