import type { AsyncEntry } from '@napi-rs/keyring';
import { randomUUID } from 'node:crypto';
import { Refusal } from '../../shared/refusal.ts';

const SERVICE = 'casewright';

const MISSING_ON_LINUX =
  'No keyring is running. Install and start one that offers the Secret Service, such as GNOME Keyring, KWallet or ' +
  'KeePassXC, then try again. Casewright never keeps a key in a file.';
const LOCKED =
  'The keychain is locked, or has no default keyring. Unlock it (on Linux, in "Passwords and Keys" or your wallet ' +
  'manager) and try again.';

async function withEntry<T>(account: string, use: (entry: AsyncEntry) => Promise<T>): Promise<T> {
  try {
    const { AsyncEntry } = await import('@napi-rs/keyring');
    // Left to choose, the library falls back to the kernel's keyring, which forgets at reboot.
    return await use(new AsyncEntry(SERVICE, account, { linux: { store: 'secret-service' } }));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'NoStorageAccess') throw new Refusal(LOCKED, 'keychain_locked');
    const isAbsent = process.platform === 'linux' && code === 'PlatformFailure';
    throw new Refusal(isAbsent ? MISSING_ON_LINUX : `The keychain cannot be used: ${message}`, 'keychain_missing');
  }
}

export const readSecret = (account: string): Promise<string | null> =>
  withEntry(account, (entry) => entry.getPassword());

export const writeSecret = (account: string, secret: string): Promise<void> =>
  withEntry(account, (entry) => entry.setPassword(secret));

export const deleteSecret = (account: string): Promise<boolean> =>
  withEntry(account, (entry) => entry.deleteCredential());

/** Refuses, with advice, unless a key could be stored now. A read alone would not show that. */
export async function checkKeychain(): Promise<void> {
  const account = `check-${randomUUID()}`;
  await writeSecret(account, 'check');
  await deleteSecret(account);
}
