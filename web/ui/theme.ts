import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type Theme = 'system' | 'light' | 'dark';

export const useTheme = create(persist<{ theme: Theme }>(() => ({ theme: 'system' }), { name: 'casewright.theme' }));

export const setTheme = (theme: Theme): void => void useTheme.setState({ theme });

export const switchTheme = (): void => setTheme(document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark');

/** Keeps `<html data-theme>` at "light" or "dark", following the setting and the system. */
export function followTheme(): void {
  const systemDark = matchMedia('(prefers-color-scheme: dark)');
  const apply = (): void => {
    const { theme } = useTheme.getState();
    document.documentElement.dataset.theme = theme !== 'system' ? theme : systemDark.matches ? 'dark' : 'light';
  };
  systemDark.addEventListener('change', apply);
  useTheme.subscribe(apply);
  apply();
}
