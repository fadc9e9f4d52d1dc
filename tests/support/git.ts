import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';

const IDENTITY = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];

/** Real git in `folder`, untouched by the settings of whoever runs the tests. `git.attempt` may fail; `git` may not. */
function gitIn(folder) {
  const outside = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
  const env = { ...Object.fromEntries(outside), GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: join(folder, 'absent') };
  const attempt = (...args) => spawnSync('git', [...IDENTITY, ...args], { cwd: folder, env, encoding: 'utf8' });
  function git(...args) {
    const { status, stdout, stderr, error } = attempt(...args);
    if (status !== 0) throw new Error(`git ${args.join(' ')} failed: ${error?.message ?? stdout + stderr}`);
    return stdout;
  }
  function commit(message) {
    git('add', '--all');
    git('commit', '--message', message);
  }
  return Object.assign(git, { folder, attempt, commit });
}

export function newRepository(folder) {
  mkdirSync(folder, { recursive: true });
  const git = gitIn(folder);
  git('init', '--initial-branch', 'main');
  return git;
}

export function cloneOf(git, folder) {
  git('clone', '.', folder);
  return gitIn(folder);
}
