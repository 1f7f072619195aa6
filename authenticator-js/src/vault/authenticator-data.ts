import { sha256 } from "@noble/hashes/sha2.js";
import { encode } from "cborg";
import { type Bytes, toUtf8 } from "../encoding/bytes";
import { Writer } from "../encoding/writer";

// WebAuthn Level 3, sections 6.1 and 6.5.

const USER_PRESENT = 0x01;
const USER_VERIFIED = 0x04;
const BACKUP_ELIGIBLE = 0x08;
const BACKED_UP = 0x10;
const ATTESTED_CREDENTIAL = 0x40;
/** All zeros, so a site does not learn that the passkey is in a vault. */
const AAGUID = new Uint8Array(16);

export function rpIdHash(rpId: string): Bytes {
  return sha256(toUtf8(rpId)) as Bytes;
}

/** The counter stays 0, as for every passkey that is on several devices. */
export function authenticatorData(
  rpId: string,
  userVerified: boolean,
  credential?: { id: Bytes; publicKey: Bytes },
): Bytes {
  const flags = USER_PRESENT | BACKUP_ELIGIBLE | BACKED_UP | (userVerified ? USER_VERIFIED : 0);
  const writer = new Writer()
    .raw(rpIdHash(rpId))
    .u8(flags | (credential ? ATTESTED_CREDENTIAL : 0))
    .u32(0);
  return (credential ? writer.raw(AAGUID).blob(credential.id).raw(coseKey(credential.publicKey)) : writer).bytes();
}

export function attestationObject(authData: Bytes): Bytes {
  return new Uint8Array(encode({ fmt: "none", attStmt: {}, authData }));
}

export async function subjectPublicKeyInfo(publicKey: Bytes): Promise<Bytes> {
  const key = await crypto.subtle.importKey("raw", publicKey, { name: "ECDSA", namedCurve: "P-256" }, true, ["verify"]);
  return new Uint8Array(await crypto.subtle.exportKey("spki", key));
}

/** RFC 9053: an EC2 key for ES256 on P-256. */
function coseKey(point: Bytes): Uint8Array {
  const [x, y] = [point.slice(1, 33), point.slice(33)];
  return encode(new Map<number, number | Bytes>().set(1, 2).set(3, -7).set(-1, 1).set(-2, x).set(-3, y));
}
