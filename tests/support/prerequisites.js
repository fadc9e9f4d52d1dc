// Plain JavaScript with no dependencies: this runs before any package is installed.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { findChromium, findProgram } from './chromium.js';

const PACKAGE_MANAGERS = {
  'apt-get': ['apt-get update', 'env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends'],
  dnf: ['dnf install -y'],
  pacman: ['pacman -S --noconfirm --needed'],
  zypper: ['zypper --non-interactive install'],
};
const PROGRAMS = ['dbus-daemon', 'dbus-send', 'gnome-keyring-daemon', 'git', 'openssl'];

/** Something that the tests need and that could not be installed. The message says what to run. */
export class Missing extends Error {}

const readJson = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined);
const isRoot = () => process.getuid?.() === 0;
const mayAdminister = () => isRoot() || spawnSync('sudo', ['-n', 'true']).status === 0;
const packageManager = () => Object.keys(PACKAGE_MANAGERS).find((name) => findProgram(name));

function packageOf(program, manager) {
  if (program === 'gnome-keyring-daemon') return 'gnome-keyring';
  if (!program.startsWith('dbus')) return program;
  return { dnf: 'dbus-daemon dbus-tools', zypper: 'dbus-1' }[manager] ?? 'dbus';
}

async function install(what, command) {
  console.log(`Installing ${what}: ${command}`);
  const [code] = await once(spawn(command, { shell: true, stdio: 'inherit' }), 'close');
  return code === 0;
}

async function ensurePackages() {
  const { packages } = readJson('package-lock.json');
  const names = Object.keys({ ...packages[''].dependencies, ...packages[''].devDependencies });
  const isInstalled = (name) =>
    readJson(`node_modules/${name}/package.json`)?.version === packages[`node_modules/${name}`].version;
  // The only script that matters is our own build, which is a step of the tests.
  const command = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund';
  if (!names.every(isInstalled) && !(await install('the npm packages', command))) {
    throw new Missing(`The npm packages could not be installed. Run: ${command}`);
  }
}

async function ensurePrograms() {
  if (process.platform !== 'linux') return;
  const manager = packageManager();
  const needed = PROGRAMS.filter((name) => !findProgram(name));
  // Ubuntu's Chromium is a snap. Where this installs none, Playwright's own is fetched later.
  const isUbuntu = existsSync('/etc/os-release') && /ubuntu/i.test(readFileSync('/etc/os-release', 'utf8'));
  const wanted = findChromium() || isUbuntu ? needed : [...needed, 'chromium'];
  if (wanted.length === 0) return;
  const packages = [...new Set(wanted.map((name) => packageOf(name, manager)))].join(' ');
  const steps = PACKAGE_MANAGERS[manager]?.map((step) => (isRoot() ? step : `sudo ${step}`));
  const command = steps && `${steps.join(' && ')} ${packages}`;
  const isDone = command && mayAdminister() && (await install(wanted.join(', '), command));
  if (isDone || needed.length === 0) return;
  throw new Missing(
    `The tests need ${needed.join(', ')}. ${command ? `Run: ${command}` : 'Install them with your package manager.'}`,
  );
}

async function ensureChromium() {
  const { CHROME_PATH } = process.env;
  if (CHROME_PATH && !existsSync(CHROME_PATH))
    throw new Missing(`CHROME_PATH is ${CHROME_PATH}, which does not exist.`);
  if (findChromium()) return;
  const { chromium } = await import('@playwright/test');
  if (existsSync(chromium.executablePath())) return;
  const withLibraries = packageManager() === 'apt-get' && mayAdminister() ? ' --with-deps' : '';
  if (await install('Chromium', `npx playwright install --no-shell${withLibraries} chromium`)) return;
  throw new Missing(
    'Chromium could not be installed. Set CHROME_PATH, or run: npx playwright install --with-deps chromium',
  );
}

/** Installs what the tests lack, from the project's root, and says what it installs. */
export async function ensurePrerequisites() {
  for (const { reason } of await Promise.allSettled([ensurePackages(), ensurePrograms()])) if (reason) throw reason;
  await ensureChromium();
}
