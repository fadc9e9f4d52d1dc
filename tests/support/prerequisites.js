// Plain JavaScript with no dependencies: this runs before any package is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { findChromium, findProgram } from './chromium.js';

const PACKAGE_MANAGERS = {
  'apt-get': ['apt-get update', 'env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends'],
  dnf: ['dnf install -y'],
  pacman: ['pacman -S --noconfirm --needed'],
  zypper: ['zypper --non-interactive install'],
};
const KEYRING_PACKAGES = {
  'apt-get': 'dbus gnome-keyring',
  dnf: 'dbus-daemon dbus-tools gnome-keyring',
  pacman: 'dbus gnome-keyring',
  zypper: 'dbus-1 gnome-keyring',
};

/** Something that the tests need and that could not be installed. The message says what to run. */
export class Missing extends Error {}

const readJson = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined);
const isRoot = () => process.getuid?.() === 0;
const mayAdminister = () => isRoot() || spawnSync('sudo', ['-n', 'true']).status === 0;
const packageManager = () => Object.keys(PACKAGE_MANAGERS).find((name) => findProgram(name));

function install(what, command) {
  console.log(`Installing ${what}: ${command}`);
  return spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;
}

function systemCommand(manager, packages) {
  const steps = PACKAGE_MANAGERS[manager].map((step) => (isRoot() ? step : `sudo ${step}`));
  return `${steps.join(' && ')} ${packages}`;
}

function ensurePackages() {
  const { packages } = readJson('package-lock.json');
  const names = Object.keys({ ...packages[''].dependencies, ...packages[''].devDependencies });
  const isInstalled = (name) =>
    readJson(`node_modules/${name}/package.json`)?.version === packages[`node_modules/${name}`].version;
  const command = 'npm ci --include=dev --no-audit --no-fund';
  if (!names.every(isInstalled) && !install('the npm packages', command)) {
    throw new Missing(`The npm packages could not be installed. Run: ${command}`);
  }
}

async function ensureChromium() {
  const { CHROME_PATH } = process.env;
  if (CHROME_PATH && !existsSync(CHROME_PATH))
    throw new Missing(`CHROME_PATH is ${CHROME_PATH}, which does not exist.`);
  if (findChromium()) return;
  const { chromium } = await import('@playwright/test');
  if (existsSync(chromium.executablePath())) return;

  const manager = packageManager();
  // Ubuntu's own package is a snap.
  const isUbuntu = existsSync('/etc/os-release') && /ubuntu/i.test(readFileSync('/etc/os-release', 'utf8'));
  if (manager && !isUbuntu && mayAdminister() && install('Chromium', systemCommand(manager, 'chromium'))) return;
  const withLibraries = manager === 'apt-get' && mayAdminister() ? ' --with-deps' : '';
  if (install('Chromium', `npx playwright install --no-shell${withLibraries} chromium`)) return;
  throw new Missing(
    'Chromium could not be installed. Set CHROME_PATH, or run: npx playwright install --with-deps chromium',
  );
}

function ensureKeyring() {
  const programs = ['dbus-daemon', 'dbus-send', 'gnome-keyring-daemon'];
  if (process.platform !== 'linux' || programs.every((name) => findProgram(name))) return;
  const manager = packageManager();
  if (!manager) throw new Missing(`The tests need ${programs.join(', ')}. Install them with your package manager.`);
  const command = systemCommand(manager, KEYRING_PACKAGES[manager]);
  if (mayAdminister() && install('D-Bus and gnome-keyring', command)) return;
  throw new Missing(`The tests need D-Bus and gnome-keyring. Run: ${command}`);
}

/** Installs what the tests lack, from the project's root, and says what it installs. */
export async function ensurePrerequisites() {
  ensurePackages();
  await ensureChromium();
  ensureKeyring();
}
