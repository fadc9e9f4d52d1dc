import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { z } from 'zod';
import { Refusal } from '../../shared/refusal.ts';
import { readJson, writePrivateJson } from './home.ts';

const switchedOnSchema = z.object({ format: z.literal(1), enabled: z.literal(true), switchId: z.string().min(1) });
const switchFile = (home: string): string => join(home, 'agents.json');

/** The id of the present switching-on, or null for off. Anything but a readable, explicit "on" is off. */
export function readAgentSwitch(home: string): string | null {
  return switchedOnSchema.safeParse(readJson(switchFile(home))).data?.switchId ?? null;
}

export function switchAgents(home: string, on: boolean): void {
  const switchId = on ? (readAgentSwitch(home) ?? randomUUID()) : undefined;
  writePrivateJson(switchFile(home), { format: 1, enabled: on, switchId });
}

/** Reads the switch afresh, and refuses if it is off. */
export function requireAgentsOn(home: string): string {
  const switchId = readAgentSwitch(home);
  if (switchId) return switchId;
  throw new Refusal(
    'Agent access is switched off. Ask the person to switch it on in Casewright under Settings, Agents.',
    'consent_withheld',
  );
}
