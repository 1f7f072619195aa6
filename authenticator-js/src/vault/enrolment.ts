import { formatRecoveryKey, parseRecoveryKey, RECOVERY_KEY_SIZE, type TypingMistake } from "../credential/recovery-key";
import { type Bytes, fromBase64Url, Malformed, toBase64Url } from "../encoding/bytes";
import { G1 } from "../groups/points";
import { isRefusal, json } from "../log/transport";
import { sign } from "../proof/signature";
import { claimSpares, dealOwnBatch, dealSpares } from "./batches";
import { requireInput } from "./entries";
import { LoggedIn } from "./fresh-login";
import { deviceId, publicKeysOf, signingSecret } from "./identity";
import { emptyJournal } from "./journal";
import { archiveOf, type Home, type Keyring, openEnvelope, recoveryOf, SECRET_SIZE, sealEnvelope } from "./keyring";
import type { PinnedLog } from "./pinned-log";
import type { VaultPorts } from "./ports";
import { Session } from "./session";
import { type DeviceState, homeOf, type OwnDevice } from "./state";
import { emptyTrail } from "./trail";

const MAX_DEVICE_NAME = 64;

const MISTAKES: Record<TypingMistake, string> = {
  empty: "No recovery key was given.",
  "foreign-characters": "A recovery key has only letters and digits.",
  "wrong-length": "A recovery key has 26 letters and digits.",
  "wrong-key": "That is not this vault's recovery key.",
};

export async function newDevice({ random }: VaultPorts, typedName: string): Promise<OwnDevice> {
  const name = typedName.trim();
  requireInput(
    name !== "" && [...name].length <= MAX_DEVICE_NAME,
    `A device's name has 1 to ${MAX_DEVICE_NAME} characters.`,
  );
  const secret = random(SECRET_SIZE);
  return { name, secret: toBase64Url(secret), ...(await publicKeysOf(secret)) };
}

/** The user keeps it before the log hears of it, so a crash cannot leave an account that nobody can open. */
export async function newRecoveryKey({ random, recovery }: VaultPorts): Promise<Bytes> {
  const key = random(RECOVERY_KEY_SIZE);
  await recovery.keep(formatRecoveryKey(key));
  return key;
}

/** Makes the account, or joins it if it exists. The state is not stored yet, and its journal is still empty. */
export async function enter(ports: VaultPorts, log: PinnedLog, device: OwnDevice, account?: string) {
  const logIn = (expected?: string) => LoggedIn.at(ports, log, deviceId(device), expected);
  const first = await logIn(account);
  requireInput(account === undefined || first.recovery !== null, "The log no longer has this account.");
  const home = { logKey: log.logKey, account: first.account };
  const { recoveryKey, keyring } = first.recovery
    ? await recover(ports, first.recovery.envelope, home)
    : await found(ports);
  const trail = { ...emptyTrail(), ownIds: [deviceId(device)] };
  const state: DeviceState = {
    log,
    account: first.account,
    device,
    keyring,
    journal: emptyJournal(),
    batches: [],
    revoked: [],
    trail,
    points: {},
  };
  const session = new Session(ports, state, async () => {});
  const step = first.recovery ? join : create;
  await step(session, first, recoveryKey).catch(async (error: unknown) => {
    // Writing down or finding the recovery key can take longer than a login stays fresh.
    if (!isRefusal(error, "login-needed")) throw error;
    await step(session, await logIn(first.account), recoveryKey);
  });
  return { state, joined: first.recovery !== null };
}

async function found(ports: VaultPorts): Promise<{ recoveryKey: Bytes; keyring: Keyring }> {
  const recoveryKey = await newRecoveryKey(ports);
  return {
    recoveryKey,
    keyring: { secrets: [toBase64Url(ports.random(SECRET_SIZE))], recovery: await recoveryOf(recoveryKey) },
  };
}

async function recover(
  ports: VaultPorts,
  envelope: Bytes,
  home: Home,
): Promise<{ recoveryKey: Bytes; keyring: Keyring }> {
  for (let mistake: string | undefined; ; ) {
    const recoveryKey = parseRecoveryKey(await ports.recovery.ask(mistake));
    const keyring = typeof recoveryKey === "string" ? undefined : await openEnvelope(envelope, recoveryKey, home);
    if (typeof recoveryKey !== "string" && keyring) {
      const recovery = await recoveryOf(recoveryKey);
      if (keyring.recovery.check !== recovery.check)
        throw new Malformed("The keys were not sealed by one of your devices");
      return { recoveryKey, keyring: { secrets: keyring.secrets, recovery } };
    }
    mistake = MISTAKES[typeof recoveryKey === "string" ? recoveryKey : "wrong-key"];
  }
}

async function create(session: Session, user: LoggedIn, recoveryKey: Bytes): Promise<void> {
  const { state, ports } = session;
  const { keyring, device } = state;
  const { own, upload } = dealOwnBatch(ports.random);
  await session.step(
    json("/account", {
      login: await user.login(),
      device: { signingKey: device.signingKey, sealingKey: device.sealingKey },
      archive: archiveOf(keyring),
      recovery: {
        signingKey: keyring.recovery.signingKey,
        envelope: await sealEnvelope(keyring, keyring.recovery, homeOf(state)),
      },
      batch: upload,
      spares: dealSpares(recoveryKey, ports.random),
    }),
  );
  state.batches = [own];
}

async function join(session: Session, user: LoggedIn, recoveryKey: Bytes): Promise<void> {
  const { state, ports } = session;
  const { keyring, device, log } = state;
  const key = G1.decodeUnchecked(fromBase64Url(keyring.recovery.signingKey));
  const message = [fromBase64Url(log.logKey), ...session.ids];
  const view = await session.step(
    json("/devices", {
      login: await user.login(),
      epoch: keyring.secrets.length - 1,
      device: { signingKey: device.signingKey, sealingKey: device.sealingKey },
      recoverySignature: sign(signingSecret(recoveryKey), key, "cloakroom/v1/log/join", message, ports.random),
    }),
  );
  state.batches = claimSpares(view, session.deviceId, recoveryKey);
  state.device = { ...device, spare: state.batches[0]?.id };
}
