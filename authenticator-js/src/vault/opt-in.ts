// Starting and ending the auditors' access. The log's word alone changes nothing here: logins go by the journal.

import { verifyMetadata } from "../credential/metadata";
import { fromUtf8, toBase64Url } from "../encoding/bytes";
import { at } from "../encoding/lists";
import { G1 } from "../groups/points";
import { bodyOf, json } from "../log/transport";
import { labelAll } from "./audited-logins";
import { auditorsIn, type Consent, consentTo } from "./consent";
import type { DeviceFile } from "./device-file";
import { requireInput } from "./entries";
import { VaultFailure } from "./failure";
import type { Login } from "./fresh-login";
import { lengthOf } from "./journal";
import { keysOf } from "./keyring";
import type { PinnedLog } from "./pinned-log";
import type { VaultPorts } from "./ports";
import type { Auditors } from "./reports";
import type { Session } from "./session";
import { commit, settleSteady } from "./sync";

const TIMEOUT_MILLIS = 30_000;
const ONE_LOG_ONLY = "Auditors can only be given access to a vault with one log, and with no former one.";

/** The auditors that the realm's signed metadata names for this vault's log. */
async function offeredConsent(ports: VaultPorts, { issuer, logKey }: PinnedLog): Promise<Consent | undefined> {
  async function published(path: string): Promise<string | undefined> {
    const signal = AbortSignal.timeout(TIMEOUT_MILLIS);
    const response = await ports.fetch(issuer + path, { credentials: "omit", redirect: "error", signal });
    if (response.status === 404) return undefined;
    if (!response.ok) throw new Error(`It answered with status ${response.status}`);
    return fromUtf8(await bodyOf(response));
  }
  try {
    const jwt = await published("/.well-known/cloakroom");
    if (jwt === undefined) return undefined;
    const jwks = JSON.parse((await published("/protocol/openid-connect/certs")) ?? "{}");
    const { realm, signingKey } = await verifyMetadata(jwt, jwks, issuer, Math.floor(ports.now() / 1000));
    const { audit } = signingKey;
    return audit?.auditors && toBase64Url(audit.logKey) === logKey ? consentTo(realm, audit.auditors) : undefined;
  } catch (cause) {
    const reason = cause instanceof Error ? ` ${cause.message}.` : "";
    throw new VaultFailure("unreachable", `Cannot learn from ${issuer} who its auditors are.${reason}`, { cause });
  }
}

/** For a revocation, which must not fail because the realm's metadata does. */
export async function offeredConsentId(device: DeviceFile, log: PinnedLog): Promise<string | undefined> {
  if ((await device.read()).roster.length > 1) return undefined;
  return (await offeredConsent(device.ports, log).catch(() => undefined))?.id;
}

export async function offeredAuditors(device: DeviceFile): Promise<Auditors | null> {
  const { sole } = await device.read();
  const consent = sole && (await offeredConsent(device.ports, sole.state.log));
  return consent ? auditorsIn(consent) : null;
}

export async function allowAuditors(device: DeviceFile, id: string): Promise<void> {
  const log = await soleLog(device);
  const consent = await offeredConsent(device.ports, log);
  if (consent?.id !== id) {
    throw new VaultFailure("auditors", "The realm's auditors are not the ones that you were shown. Look again.");
  }
  await device.fresh(log, async (session, login) => {
    await settleSteady(session);
    await optIn(session, login, consent);
  });
}

export async function endAuditors(device: DeviceFile): Promise<void> {
  const { current } = await device.read();
  requireInput(current.length === 1, ONE_LOG_ONLY);
  await device.fresh(at(current, 0).state.log, async (session, login) => {
    await settleSteady(session);
    await session.step(json("/auditors/removal", { login }));
    await commit(session, { optOut: true });
  });
}

/** A thief could get passwords from any other log, and the auditors would not see it. */
async function soleLog(device: DeviceFile): Promise<PinnedLog> {
  const { sole } = await device.read();
  requireInput(sole !== undefined, ONE_LOG_ONLY);
  return sole.state.log;
}

async function optIn(session: Session, login: Login, consent: Consent): Promise<void> {
  const labelKey = G1.generator.powBlinded(keysOf(session.state.keyring, 0).labelSecret).encode();
  await session.step(json("/auditors", { login, consent: consent.id, labelKey }));
  // At once, because from now on a thief can name whatever has no label yet.
  await labelAll(session);
  const known = lengthOf(session.state.journal);
  await commit(session, { optIn: consent });
  // Another device got in first, perhaps with a password that has no label.
  if (lengthOf(session.state.journal) > known + 1) await labelAll(session);
}
