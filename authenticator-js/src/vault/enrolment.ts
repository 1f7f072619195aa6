import { type Bytes, fromBase64Url, toBase64Url, toUtf8 } from "../encoding/bytes";
import { at } from "../encoding/lists";
import { json } from "../log/transport";
import { type Dealt, dealFirstBatches } from "./dealing";
import { DeviceFile } from "./device-file";
import { MAX_LOGS, requireInput } from "./entries";
import { LoggedIn, type Login } from "./fresh-login";
import { deviceId, endorsed } from "./identity";
import { joinAt, newDevice, withLogin } from "./joining";
import { archiveOf, homeOf, recoveryOf, SECRET_SIZE, sealEnvelope } from "./keyring";
import { emptyVault, type Membership, newMembership, type OwnDevice, type VaultState } from "./membership";
import { addressOf, describeLog, type PinnedLog } from "./pinned-log";
import type { VaultPorts } from "./ports";
import { RecoveryKey } from "./recovery";
import { derive, seal, unseal } from "./sealing";
import { pinsOf, sealParcel, shiftedPins } from "./seats/parcel";
import { drawShares, PASSKEY_FIELD, PASSWORD_FIELD } from "./seats/shamir";
import { digestOfSharing, ownSeat, type Sharing, seatAt } from "./seats/sharing";
import type { Session } from "./session";
import { settle } from "./sync";

export interface Wishes {
  readonly logUrls: readonly string[];
  readonly threshold?: number | undefined;
  readonly passphrase: string;
  readonly deviceName: string;
}

/** What a new account starts with. */
export interface Founding extends Pick<Dealt, "batches" | "spares"> {
  /** None for a log that draws its own shares. */
  readonly parcels: readonly string[];
}

export interface Entrance {
  readonly state: VaultState;
  readonly joined: boolean;
  readonly recoveryKey: RecoveryKey;
  /** By log key, for the accounts that are still to be made. */
  readonly logins: ReadonlyMap<string, LoggedIn>;
}

export function requireWishes({ logUrls, threshold }: Wishes): void {
  const count = logUrls.map(addressOf).length;
  requireInput(count >= 1 && count <= MAX_LOGS, `A vault has 1 to ${MAX_LOGS} logs.`);
  requireInput(count === 1 || threshold !== undefined, `Say how many of the ${count} logs a login should take.`);
  const fits = threshold === undefined || (Number.isInteger(threshold) && threshold >= 1 && threshold <= count);
  requireInput(
    fits,
    count === 1 ? "With one log, the threshold is 1." : `With ${count} logs, the threshold is from 1 to ${count}.`,
  );
}

/**
 * The state to store. With several logs no account is made yet: a device that is cut short between two of them must
 * still have what the others are due.
 */
export async function enter(ports: VaultPorts, { logUrls, threshold = 1, deviceName }: Wishes): Promise<Entrance> {
  const own = await newDevice(ports, deviceName);
  const logs = await Promise.all(logUrls.map((url) => describeLog(ports, url)));
  for (const log of logs) {
    const twin = logs.find(({ logKey }) => logKey === log.logKey);
    requireInput(twin === log, `${twin?.url} and ${log.url} are the same log.`);
  }
  const [state, recoveryKey, logins] = [emptyVault(own), new RecoveryKey(ports), new Map<string, LoggedIn>()];
  const draft = new DeviceFile(ports, { read: async () => state, write: async () => {} });
  const users: LoggedIn[] = [];
  for (const log of logs) {
    const user = await LoggedIn.at(ports, log, deviceId(own));
    if (user.recovery && users.length === 0) {
      await joinAt(draft, log, { own, recoveryKey, user });
      return { state, joined: true, recoveryKey, logins };
    }
    requireInput(!user.recovery, `You have a vault at ${log.url} already. To join it, give that address alone.`);
    users.push(user);
  }
  const key = await recoveryKey.create();
  state.device = endorsed(own, key, ports.random);
  if (logs.length === 1) {
    await foundAlone(draft, at(logs, 0), at(users, 0), key);
  } else {
    state.members = await deal(
      ports,
      state.device,
      key,
      threshold,
      logs.map((log, index) => ({ log, account: at(users, index).account })),
    );
    for (const [index, log] of logs.entries()) logins.set(log.logKey, at(users, index));
  }
  return { state, joined: false, recoveryKey, logins };
}

/** Makes an account that an enrolment at several logs has dealt for. */
export async function finishFounding(
  device: DeviceFile,
  log: PinnedLog,
  recoveryKey: RecoveryKey,
  user?: LoggedIn,
): Promise<void> {
  const sealed = fromBase64Url((await device.read()).at(log).state.founding ?? "");
  const founding = await recoveryKey.opening((key) =>
    unseal(derive(key, "founding"), sealed, [log.logKey]).then(
      (opened) => opened as Founding,
      () => undefined,
    ),
  );
  await withLogin(
    user ?? (await device.logIn(log)),
    () => device.logIn(log),
    (login) =>
      device.at(log, async (session) => {
        await register(session, login, founding);
        await settle(session);
      }),
  );
}

/** An account for a seat, which its log does not have yet. */
export async function dealtMembership(
  { random }: VaultPorts,
  own: OwnDevice,
  recoveryKey: Bytes,
  { log, account }: Pick<Membership, "log" | "account">,
  sharing: Sharing,
): Promise<Membership> {
  const digest = digestOfSharing(sharing);
  const recovery = await recoveryOf(recoveryKey, log.logKey, digest);
  const keyring = { secrets: [toBase64Url(random(SECRET_SIZE))], recovery, sharing: digest };
  return { ...newMembership(log, account, own, keyring), sharing };
}

export async function register(session: Session, login: Login, { parcels, batches, spares }: Founding): Promise<void> {
  const { state } = session;
  const { keyring, device } = state;
  await session.step(
    json("/account", {
      login,
      device: { signingKey: device.signingKey, sealingKey: device.sealingKey },
      archive: archiveOf(keyring),
      recovery: {
        signingKey: keyring.recovery.signingKey,
        envelope: await sealEnvelope(keyring, keyring.recovery, homeOf(state)),
      },
      batch: at(batches, 0),
      ...(batches.length > 1 && { moreBatches: batches.slice(1) }),
      spares,
      ...(parcels.length > 0 && { shares: { parcels, ...shiftedPins(ownSeat(session.sharing), keyring) } }),
    }),
  );
  delete state.unfinished;
  delete state.founding;
}

async function foundAlone(draft: DeviceFile, log: PinnedLog, user: LoggedIn, key: Bytes): Promise<void> {
  const { ports } = draft;
  const state = await draft.file.read();
  const keyring = {
    secrets: [toBase64Url(ports.random(SECRET_SIZE))],
    recovery: await recoveryOf(key, log.logKey, undefined),
  };
  const { own, ...uploads } = at(dealFirstBatches([log.logKey], 1, key, ports.random), 0);
  state.members = [{ ...newMembership(log, user.account, state.device, keyring), batches: own }];
  await withLogin(
    user,
    () => draft.logIn(log),
    (login) => draft.at(log, (session) => register(session, login, { ...uploads, parcels: [] })),
  );
}

async function deal(
  ports: VaultPorts,
  own: OwnDevice,
  key: Bytes,
  threshold: number,
  homes: readonly Pick<Membership, "log" | "account">[],
): Promise<Membership[]> {
  const { random } = ports;
  const xs = drawShares(PASSKEY_FIELD, threshold, homes.length, random);
  const shares = drawShares(PASSWORD_FIELD, threshold, homes.length, random).map((k, index) => ({
    k,
    x: at(xs, index),
  }));
  const seats = homes.map(({ log }, index) => seatAt(log, pinsOf(at(shares, index)), 0));
  const common = { secret: toBase64Url(random(SECRET_SIZE)), threshold, seats, barred: [] };
  const dealt = dealFirstBatches(
    seats.map(({ logKey }) => logKey),
    threshold,
    key,
    random,
  );
  return Promise.all(
    homes.map(async (home, index): Promise<Membership> => {
      const member = await dealtMembership(ports, own, key, home, { ...common, seat: index + 1 });
      const { own: batches, ...uploads } = at(dealt, index);
      const founding: Founding = {
        ...uploads,
        parcels: [toBase64Url(await sealParcel(at(shares, index), member, random))],
      };
      // With the batches' seeds, the logs' halves would sign without a record.
      const sealed = await seal(derive(key, "founding"), toUtf8(JSON.stringify(founding)), [home.log.logKey], random);
      return { ...member, batches, unfinished: "enrolment", founding: toBase64Url(sealed) };
    }),
  );
}
