import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { readSetup } from '../../native-host/cli/setup/install.ts';
import { readAgentSwitch } from '../../native-host/host/agent-switch.ts';
import { ProfileStore } from '../../native-host/host/profiles.ts';

const HOME = fileURLToPath(new URL('1/host', import.meta.url));

test("version 1 of the host's settings is read", () => {
  const { profiles, defaultId } = new ProfileStore(HOME).list();
  expect(profiles).toMatchObject([{ id: defaultId, name: 'OpenAI', api: 'responses', model: 'gpt-5.6', hasKey: true }]);
  expect(readAgentSwitch(HOME)).toEqual(expect.any(String));
  expect(readSetup(HOME)).toMatchObject({ origin: 'http://localhost:4618', registrations: [{ browser: 'Chromium' }] });
});
