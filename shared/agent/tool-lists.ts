import { SOURCE_TOOLS } from '../assistant/tools.ts';
import { REVIEW_TOOLS } from '../review/tools.ts';
import { IMPACT_TOOLS } from '../suspect/tools.ts';
import type { Tool } from './tool.ts';

/** The tools that other features offer to agents, one list each. */
export const FEATURE_TOOLS: readonly (readonly Tool[])[] = [SOURCE_TOOLS, IMPACT_TOOLS, REVIEW_TOOLS];
