import '@fontsource-variable/inter/wght.css';
import './ui/styles.css';
import { createRoot } from 'react-dom/client';
import { FEATURES } from './app/features.ts';
import { Overlays } from './app/overlays.tsx';
import { installFeatures } from './app/registry.ts';
import { Shell } from './app/shell.tsx';
import { followTheme } from './ui/theme.ts';

installFeatures(FEATURES);
followTheme();

createRoot(document.getElementById('root') as HTMLElement).render(
  <>
    <Shell outline={null} inspector={null} />
    <Overlays />
  </>,
);
