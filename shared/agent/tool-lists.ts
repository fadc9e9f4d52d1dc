import type { Tool } from './tool.ts';

/** The tools that other features offer to agents, one list each. */
export const FEATURE_TOOLS: readonly (readonly Tool[])[] = [];
