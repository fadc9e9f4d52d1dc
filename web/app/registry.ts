import type { Feature } from './feature-types.ts';

type Contribution<Kind extends keyof Feature> = NonNullable<Feature[Kind]>[number];

const DEFAULT_ORDER = 100;
let installed: readonly Feature[] = [];

/** Called once by the page's entry. Features use the shell, so the shell cannot import them. */
export function installFeatures(features: readonly Feature[]): void {
  installed = features;
}

export function contributions<Kind extends keyof Feature>(kind: Kind): Contribution<Kind>[] {
  return installed
    .flatMap((feature): Contribution<Kind>[] => feature[kind] ?? [])
    .sort((a, b) => (a.order ?? DEFAULT_ORDER) - (b.order ?? DEFAULT_ORDER));
}
