// Starting and ending the auditors' access. The log's word alone changes nothing here: logins go by the journal.

import { verifyMetadata } from "../credential/metadata";
import { fromUtf8, toBase64Url } from "../encoding/bytes";
import { G1 } from "../groups/points";
import { bodyOf, json } from "../log/transport";
import { labelAll } from "./audited-logins";
import { type Consent, consentTo } from "./consent";
import type { DeviceFile } from "./device-file";
import { VaultFailure } from "./failure";
import type { Login } from "./fresh-login";
import { lengthOf } from "./journal";
import { keysOf } from "./keyring";
import type { Session } from "./session";
import { commit } from "./sync";

const TIMEOUT_MILLIS = 30_000;

/** The auditors that the realm's signed metadata names for this vault's log. */
export async function offeredConsent({ ports, file }: DeviceFile): Promise<Consent | undefined> {
  const { issuer, logKey } = (await file.read()).log;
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
export async function offeredConsentId(device: DeviceFile): Promise<string | undefined> {
  return (await offeredConsent(device).catch(() => undefined))?.id;
}

export async function optIn(session: Session, login: Login, consent: Consent): Promise<void> {
  const labelKey = G1.generator.powBlinded(keysOf(session.state.keyring, 0).labelSecret).encode();
  await session.step(json("/auditors", { login, consent: consent.id, labelKey }));
  // At once, because from now on a thief can name whatever has no label yet.
  await labelAll(session);
  const known = lengthOf(session.state.journal);
  await commit(session, { optIn: consent });
  // Another device got in first, perhaps with a password that has no label.
  if (lengthOf(session.state.journal) > known + 1) await labelAll(session);
}

export async function optOut(session: Session, login: Login): Promise<void> {
  await session.step(json("/auditors/removal", { login }));
  await commit(session, { optOut: true });
}
