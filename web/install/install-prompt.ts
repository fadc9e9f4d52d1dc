interface InstallOffer extends Event {
  prompt(): Promise<unknown>;
}

let offer: InstallOffer | undefined;

/** The browser makes its offer once, early, and only while the app is not installed. */
export function keepInstallOffer(): void {
  addEventListener('beforeinstallprompt', (event) => (offer = event as InstallOffer));
}

export const canInstall = (): boolean => offer !== undefined;

export async function install(): Promise<void> {
  const taken = offer;
  offer = undefined;
  await taken?.prompt();
}
