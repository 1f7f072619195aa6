import { DeviceFile } from "./device-file";
import { enter, finishFounding, requireWishes, type Wishes } from "./enrolment";
import { VaultFailure } from "./failure";
import type { VaultPorts } from "./ports";
import type { Outcome } from "./reports";
import { settleSome } from "./seats/asking";
import { Tally } from "./seats/tally";
import { explained } from "./session";
import { StateFile } from "./state";
import { sync } from "./status";
import { joinPlace } from "./upkeep";

/** Gives this device a vault: a new one, or the one that the user has at the first log. */
export async function setUp(
  ports: VaultPorts,
  wishes: Wishes,
): Promise<{ file: StateFile; joined: boolean; missed: Outcome["missed"] }> {
  await requireNoVault(ports);
  requireWishes(wishes);
  const file = await StateFile.create(ports, wishes.passphrase);
  const { state, joined, recoveryKey, logins } = await explained(() => enter(ports, wishes));
  await ports.storage.exclusively(() => requireNoVault(ports).then(() => file.write(state)));
  const [device, tally] = [new DeviceFile(ports, file), new Tally()];
  for (const { log } of state.members.filter(({ unfinished }) => unfinished)) {
    await tally.take(log.url, () => finishFounding(device, log, recoveryKey, logins.get(log.logKey)));
  }
  if (joined) {
    const logs = await device.run((current) => settleSome(current).then(() => current));
    for (const place of logs.places.filter(({ session }) => !session)) {
      await tally.take(place.url, () => joinPlace(device, logs, place, { own: state.device, recoveryKey }));
    }
  }
  const { missed, reached } = tally.outcome;
  if (joined || reached.length > 0 || missed.length === 0) await device.run(sync);
  return { file, joined, missed };
}

async function requireNoVault({ storage }: VaultPorts): Promise<void> {
  if (await storage.read()) throw new VaultFailure("already-enrolled", "This device already has a vault.");
}
