import react from '@vitejs/plugin-react';
import { fileURLToPath } from 'node:url';
import { VitePWA } from 'vite-plugin-pwa';
import { defineConfig, type Plugin, type ViteUserConfig } from 'vitest/config';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

// connect-src is open because the person names the address: the official catalog, a SPARQL endpoint.
const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  "font-src 'self' data:",
  "connect-src 'self' https: http://localhost:* http://127.0.0.1:*",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: CONTENT_SECURITY_POLICY } },
  ],
};

const app = (): ViteUserConfig => ({
  root: here('web'),
  publicDir: here('public'),
  base: './',
  worker: { format: 'es' },
  build: { outDir: here('dist/app'), emptyOutDir: true, chunkSizeWarningLimit: 2000, reportCompressedSize: false },
  plugins: [
    react(),
    contentSecurityPolicy,
    VitePWA({
      registerType: 'prompt',
      injectRegister: false,
      workbox: {
        globPatterns: ['**/*.{js,css,html,png,svg,woff2,wasm}'],
        maximumFileSizeToCacheInBytes: 8 * 1024 * 1024,
        clientsClaim: true,
      },
      manifest: {
        name: 'Casewright',
        short_name: 'Casewright',
        description: 'A workbench for assurance cases',
        display: 'standalone',
        theme_color: '#ffffff',
        icons: [192, 512].map((size) => ({ src: `icon-${size}.png`, sizes: `${size}x${size}`, type: 'image/png' })),
        file_handlers: [
          {
            action: './',
            accept: {
              'application/xml': ['.sacm', '.xmi', '.axml', '.dcase_model', '.assurancecase'],
              'text/plain': ['.ltac'],
            },
          },
        ],
      },
    }),
  ],
});

const bin = (): ViteUserConfig => ({
  publicDir: false,
  build: {
    ssr: true,
    target: 'node20',
    outDir: here('dist/bin'),
    rolldownOptions: { input: { casewright: here('native-host/cli/main.ts') } },
  },
});

const unitTests = (): ViteUserConfig => ({
  test: { include: ['tests/**/*.test.ts'], testTimeout: 60_000, hookTimeout: 60_000 },
});

export default defineConfig(({ mode }) => (({ bin, test: unitTests })[mode] ?? app)());
