import { defineConfig } from '@playwright/test';
import config from './playwright.config.ts';

process.env.KILLS ??= '520';

export default defineConfig(config, { testMatch: ['kills.spec.ts', 'faults.spec.ts'], fullyParallel: true });
