// What a vault that has opted in gives the log for its auditors: docs/protocol/vault-audit.md.
import type { Bytes } from "../encoding/bytes";
import { digest } from "../encoding/digest";
import { Writer } from "../encoding/writer";
import { G1 } from "../groups/points";
import type { Random } from "../groups/random";
import { Scalar } from "../groups/scalar";
import { prove, relationOf } from "../proof/prover";
import { sign } from "../proof/signature";
import type { RecordOpening } from "./login";

const TAG_SIZE = 16;
const IV_SIZE = 12;
const PADDED_SIZE = 512;
const MAX_BYTES = { origin: 300, name: 100, username: 100 };
const VAULT_PREFIX = new Uint8Array(32);

export interface AuditedLoginInput {
  readonly record: RecordOpening;
  /** The login's own. */
  readonly context: Bytes;
  readonly labelSecret: Scalar;
  readonly consent: Bytes;
  readonly realm: Bytes;
  readonly logKey: Bytes;
  readonly auditorsKey: G1;
  readonly account: Bytes;
  readonly time: number;
}

/** Encrypts `M = H(id)^w` to the auditors, and proves that the id is the one in the record. */
export function proveAudited(input: AuditedLoginInput, random: Random): Bytes {
  const { record, labelSecret: w, auditorsKey } = input;
  const g = G1.generator;
  const e = Scalar.random(random);
  const secrets = new Map(Object.entries({ w, t: record.r.times(w), e }));
  const relation = (...terms: [G1, string][]) =>
    relationOf(
      terms.map(([base, witness]) => ({ base, witness })),
      secrets,
    );
  const first = relation([g, "e"]);
  const second = relation([record.c2, "w"], [record.archiveKey.inverted(), "t"], [auditorsKey, "e"]);
  const relations = [relation([g, "w"]), relation([record.c1, "w"], [g.inverted(), "t"]), first, second];

  const time = new Writer().u64(input.time).bytes();
  const owner = new Writer().raw(VAULT_PREFIX).raw(input.account).bytes();
  const labelled = [input.realm, input.logKey, owner, time, second.target.encode()];
  const signature = sign(e, first.target, "cloakroom/v1/audit/label", labelled, random);
  const sealed = new Writer().raw(time).elements(first.target, second.target).raw(signature).bytes();
  const statement = { label: "cloakroom/v1/audit/password", context: [input.context, sealed], relations };
  return new Writer()
    .raw(input.consent)
    .raw(sealed)
    .raw(prove(statement, secrets, random))
    .bytes();
}

/** The same on every device. The IV comes from the text, since a log that hands an id out twice gets two texts under one key. */
export async function sealLabel(key: G1, names: Record<keyof typeof MAX_BYTES, string>): Promise<Bytes> {
  const writer = new Writer();
  for (const field of ["origin", "name", "username"] as const) writer.blob(cut(names[field], MAX_BYTES[field]));
  const padded = new Uint8Array(PADDED_SIZE);
  padded.set(writer.bytes());

  const keyed = (purpose: string, ...parts: Bytes[]) =>
    digest(`cloakroom/v1/audit/password-${purpose}`, key.encode(), ...parts);
  const iv = keyed("iv", padded).slice(0, IV_SIZE);
  const aesKey = await crypto.subtle.importKey("raw", keyed("key"), "AES-GCM", false, ["encrypt"]);
  const sealed = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, aesKey, padded);
  return new Writer().raw(keyed("tag").slice(0, TAG_SIZE)).raw(iv).raw(new Uint8Array(sealed)).bytes();
}

/** As many whole characters as fit. */
function cut(text: string, maxBytes: number): Bytes {
  const room = new Uint8Array(maxBytes);
  return room.slice(0, new TextEncoder().encodeInto(text, room).written);
}
