// What a vault that has opted in adds to storing and using a password.
import { type Bytes, fromBase64Url, Malformed } from "../encoding/bytes";
import { Writer } from "../encoding/writer";
import { G1 } from "../groups/points";
import type { AccountView } from "../log/account";
import { binary, fieldsOf, isRefusal } from "../log/transport";
import { proveAudited, sealLabel } from "../passwords/audited";
import type { RecordOpening } from "../passwords/login";
import type { StoredPassword } from "./change";
import { chunksOf } from "./chunks";
import { entryOf, isRemoved, liveEntries, someSites } from "./contents";
import { MAX_PASSWORDS } from "./entries";
import { VaultFailure } from "./failure";
import { keysOf } from "./keyring";
import { pointFor } from "./membership";
import type { Alert } from "./reports";
import type { Session } from "./session";
import { refresh } from "./sync";

const UPLOAD_LABELS = 256;
/** One to learn of another device's consent, one to send missing labels, and the last. */
const ATTEMPTS = 3;
const DISAGREEMENT = "The log and this vault disagree on the auditors' access. Allow it again, or end it.";

/** Empty unless the journal holds the user's consent. */
export function forAuditors({ state, ports, now }: Session, record: RecordOpening, context: Bytes): Bytes {
  const { consent } = state.journal;
  if (!consent) return new Uint8Array();
  const input = {
    record,
    context,
    labelSecret: keysOf(state.keyring, 0).labelSecret,
    consent: fromBase64Url(consent.id),
    realm: fromBase64Url(consent.realm),
    logKey: fromBase64Url(state.log.logKey),
    auditorsKey: G1.decode(fromBase64Url(consent.key)),
    account: fromBase64Url(state.account),
    time: now,
  };
  return proveAudited(input, ports.random);
}

/** Tries a login again after what this device can mend unasked. None of that depends on which password it is for. */
export async function asAgreed<T>(session: Session, login: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    const agreed = session.state.journal.consent?.id;
    try {
      return await login();
    } catch (error) {
      if (attempt === ATTEMPTS || !isRefusal(error, "terms", "unlabelled")) throw error;
      await refresh(session);
      const { consent } = session.state.journal;
      if (consent && isRefusal(error, "unlabelled")) await labelAll(session);
      else if (consent?.id === agreed) throw error;
    }
  }
}

/** Removed passwords too, whose ids a thief can still use. */
export async function labelAll(session: Session): Promise<void> {
  const { state } = session;
  const live = liveEntries(state.journal, "password").slice(0, MAX_PASSWORDS);
  const former = Object.values(state.journal.entries).flatMap((entry) =>
    entry.kind === "password" && isRemoved(state.journal, entry.id) ? entry : [],
  );
  state.mislabelled = await label(session, live);
  try {
    state.mislabelled.push(...(await label(session, former)));
  } catch (error) {
    // A thief can fill the journal with these, and must not stop logins by that.
    if (!isRefusal(error, "quota")) throw error;
  }
}

/** Before the journal has them, so that no thief knows their ids yet. */
export async function labelNew(session: Session, added: readonly StoredPassword[]): Promise<void> {
  if (!session.state.journal.consent) return;
  try {
    if ((await label(session, added)).length > 0) throw new Malformed("The log gave an id that has a label");
  } catch (error) {
    // The log does not count the vault as opted in. Agreeing again labels everything.
    if (!isRefusal(error, "terms")) throw error;
  }
}

/** A thief can withdraw the consent in the journal alone, to be the first to name a password that is added meanwhile. */
export function requireLabelling({ state, sharing, view }: Session): void {
  if (sharing.seats.length === 1 && view?.consent && !state.journal.consent)
    throw new VaultFailure("auditors", DISAGREEMENT);
}

export function auditorAlerts({ state, sharing }: Session, view: AccountView): Alert[] {
  if (sharing.seats.length > 1) return [];
  const { journal, mislabelled = [] } = state;
  const alerts: Alert[] = [];
  if (view.consent !== (journal.consent?.id ?? null)) {
    alerts.push({ kind: "auditors", message: DISAGREEMENT });
  }
  const entries = mislabelled.flatMap((id) => (isRemoved(journal, id) ? [] : (entryOf(journal, id) ?? [])));
  if (journal.consent && entries.length > 0) {
    const message = `Someone with this vault's keys has given auditors false names for ${someSites(entries)}. Revoke their device, and change those passwords.`;
    alerts.push({ kind: "mislabelled", message });
  }
  return alerts;
}

/** Gives the ids for which the log has kept another label. */
async function label(session: Session, passwords: readonly StoredPassword[]): Promise<string[]> {
  const { state } = session;
  const { labelSecret } = keysOf(state.keyring, 0);
  const differing: string[] = [];
  for (const chunk of chunksOf(passwords, Number.POSITIVE_INFINITY, UPLOAD_LABELS)) {
    const writer = Writer.versioned().u32(chunk.length);
    for (const { id, origin, name, username } of chunk) {
      const key = pointFor(session.vault, id).powBlinded(labelSecret);
      writer.raw(fromBase64Url(id)).raw(await sealLabel(key, { origin: origin ?? "", name, username }));
    }
    const answer = fieldsOf(await session.ask(binary("/passwords/labels", writer.bytes())));
    differing.push(...answer.texts("differing", 0, UPLOAD_LABELS));
  }
  return differing;
}
