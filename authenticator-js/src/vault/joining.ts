import { type Bytes, Malformed, toBase64Url } from "../encoding/bytes";
import { get, isRefusal, json } from "../log/transport";
import { claimSpares, groupOf } from "./batches";
import type { DeviceFile } from "./device-file";
import { requireInput } from "./entries";
import { VaultFailure } from "./failure";
import { LoggedIn, type Login } from "./fresh-login";
import { deviceId, endorsed, publicKeysOf } from "./identity";
import { epochOf, extendsKeyring, type Home, type Keyring, openEnvelope, recoveryOf, SECRET_SIZE } from "./keyring";
import { newMembership, type OwnDevice } from "./membership";
import { describeLog, type PinnedLog } from "./pinned-log";
import type { VaultPorts } from "./ports";
import { type RecoveryKey, recoverySignature } from "./recovery";
import { giveIn } from "./restore";
import type { Seat } from "./seats/sharing";
import { explained, Session, wasRefused } from "./session";
import { settle } from "./sync";
import { rollback } from "./trail";

const MAX_DEVICE_NAME = 64;
const SEAT_TIMEOUT_MILLIS = 10_000;

export interface Joining {
  readonly own: OwnDevice;
  readonly recoveryKey: RecoveryKey;
  /** A login that has been made already. */
  readonly user?: LoggedIn;
  readonly afterRestore?: boolean;
  /** Whether other logs are tried after this one. */
  readonly isOneOfSeveral?: boolean;
}

export async function newDevice({ random }: VaultPorts, typedName: string): Promise<OwnDevice> {
  const name = typedName.trim();
  requireInput(
    name !== "" && [...name].length <= MAX_DEVICE_NAME,
    `A device's name has 1 to ${MAX_DEVICE_NAME} characters.`,
  );
  const secret = random(SECRET_SIZE);
  return { name, secret: toBase64Url(secret), ...(await publicKeysOf(secret)) };
}

/** The log of a seat that this device has not joined. Its login page is the one that the recovery key vouches for. */
export async function describeSeat(ports: VaultPorts, { url, logKey, issuer, clientId }: Seat): Promise<PinnedLog> {
  const described = await describeLog(ports, url, AbortSignal.timeout(SEAT_TIMEOUT_MILLIS));
  if (described.logKey !== logKey) throw new Malformed("The log at this address has another key than the vault's log");
  return { ...described, issuer, clientId };
}

/** Writing down or finding the recovery key can take longer than a login stays fresh. */
export async function withLogin(
  user: LoggedIn,
  again: () => Promise<LoggedIn>,
  step: (login: Login) => Promise<void>,
): Promise<void> {
  try {
    await step(await user.login());
  } catch (error) {
    if (!wasRefused(error, "login-needed")) throw error;
    await step(await (await explained(again)).login());
  }
}

/** Joins one log under the key `own`, keeping what this device has verified there. It does not read the journal yet. */
export async function joinAt(device: DeviceFile, log: PinnedLog, joining: Joining): Promise<void> {
  const { own, afterRestore = false } = joining;
  const known = (await device.read()).find(log.logKey)?.state;
  const logIn = (account?: string) => LoggedIn.at(device.ports, log, deviceId(own), account);
  const user = joining.user ?? (await explained(() => logIn(known?.sharing && known.account)));
  const { account, recovery } = user;
  requireInput(
    recovery !== null,
    known?.sharing ? "The log no longer has this account." : `${log.url} has no vault of yours.`,
  );
  const { key, keyring } = await explained(() => recover(joining, recovery.envelope, { logKey: log.logKey, account }));
  await device.run(async (logs) => {
    const before = logs.find(log.logKey)?.state;
    if (before?.account === account) return;
    logs.state.members = [
      ...logs.state.members.filter((member) => member !== before),
      newMembership(log, account, own, keyring),
    ];
  });
  await withLogin(
    user,
    () => logIn(account),
    (login) =>
      device.at(log, async (session) => {
        const { state, vault } = session;
        if (afterRestore) giveIn(session, keyring);
        else if (!extendsKeyring(keyring, state.keyring)) throw rollback("forgotten a revocation");
        if (!state.trail.ownIds.includes(deviceId(own))) state.trail.ownIds.push(deviceId(own));
        // The account keeps its old key until the log has taken the new one.
        const joiner = new Session(session.ports, vault, { ...state, device: own, keyring }, session.save, session.run);
        const view = await introduce(joiner, login, key);
        // A restore leaves no spares, and a key that has joined before has used its own. The log would be giving them out twice.
        const isFirst = !afterRestore && (session.deviceId !== joiner.deviceId || !state.sharing);
        state.batches = isFirst ? claimSpares(view, joiner.deviceId, key) : [];
        vault.device = endorsed(own, key, session.ports.random);
        state.device = { ...vault.device, spare: state.batches[0] && groupOf(state.batches[0].id) };
        if (!afterRestore) Object.assign(state, { keyring, recovery: keyring.recovery });
        state.preparations = [];
      }),
  );
}

/** Joins, and reads the journal. An account that turns out to be another vault's is dropped again. */
export async function joinAndSettle(device: DeviceFile, log: PinnedLog, joining: Joining): Promise<void> {
  await joinAt(device, log, joining);
  await device.at(log, async (session, logs) => {
    try {
      await settle(session);
    } catch (error) {
      const isForeign = error instanceof VaultFailure && error.code === "bad-input" && !session.state.sharing;
      if (isForeign) logs.state.members = logs.state.members.filter((member) => member !== session.state);
      throw error;
    }
  });
}

function recover(
  { recoveryKey, isOneOfSeveral }: Joining,
  envelope: Bytes,
  home: Home,
): Promise<{ key: Bytes; keyring: Keyring }> {
  const advice = "If the key was replaced while this log was down, finish that on a device that has joined it.";
  return recoveryKey.opening(
    async (key) => {
      const keyring = await openEnvelope(envelope, key, home);
      if (!keyring) return undefined;
      const recovery = await recoveryOf(key, home.logKey, keyring.sharing);
      if (keyring.recovery.check !== recovery.check)
        throw new Malformed("The keys were not sealed by one of your devices");
      return { key, keyring: { ...keyring, recovery } };
    },
    isOneOfSeveral ? new VaultFailure("unfinished", `The log has another recovery key. ${advice}`) : undefined,
  );
}

async function introduce(session: Session, login: Login, recoveryKey: Bytes) {
  const { keyring, device } = session.state;
  const request = json("/devices", {
    login,
    epoch: epochOf(keyring),
    device: { signingKey: device.signingKey, sealingKey: device.sealingKey },
    recoverySignature: recoverySignature(session, recoveryKey, "join"),
  });
  try {
    return await session.step(request);
  } catch (error) {
    // The answer to an earlier try was lost.
    if (!isRefusal(error, "exists")) throw error;
    return session.viewIn(await session.ask(get("/account")), false);
  }
}
