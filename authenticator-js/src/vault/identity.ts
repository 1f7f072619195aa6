import { type Bytes, fromBase64Url, Malformed, toBase64Url } from "../encoding/bytes";
import { digest } from "../encoding/digest";
import { hpke } from "../encoding/hpke";
import { G1 } from "../groups/points";
import type { Random } from "../groups/random";
import { Scalar } from "../groups/scalar";
import { ID_SIZE } from "../log/record";
import { isSignedBy, sign } from "../proof/signature";
import { derive } from "./sealing";

// A device and a recovery key are alike: one secret, from which come a key that signs and a key that opens envelopes.

export interface PublicKeys {
  readonly signingKey: string;
  readonly sealingKey: string;
}

export interface EndorsedKeys extends PublicKeys {
  /** The signature of the recovery key with which the device joined. */
  readonly endorsement?: string | undefined;
}

const ENDORSEMENT = "cloakroom/v1/vault/endorsement";

export function signingSecret(secret: Bytes): Scalar {
  return Scalar.reduce(derive(secret, "signing", [], 64));
}

export function sealingKeys(secret: Bytes): Promise<CryptoKeyPair> {
  return hpke().DeriveKeyPair(derive(secret, "sealing"));
}

export async function publicKeysOf(secret: Bytes): Promise<PublicKeys> {
  return {
    signingKey: toBase64Url(G1.generator.powBlinded(signingSecret(secret)).encode()),
    sealingKey: toBase64Url(await hpke().SerializePublicKey((await sealingKeys(secret)).publicKey)),
  };
}

/** It covers both keys, so nobody can put another sealing key under a device's name. */
export function deviceId({ signingKey, sealingKey }: PublicKeys): string {
  const hash = digest("cloakroom/v1/log/device", fromBase64Url(signingKey), fromBase64Url(sealingKey));
  return toBase64Url(hash.subarray(0, ID_SIZE));
}

export function signWith(secret: Bytes, label: string, message: readonly Uint8Array[], random: Random): string {
  const key = signingSecret(secret);
  return toBase64Url(sign(key, G1.generator.powBlinded(key), label, message, random));
}

/** The key and the signature may be a thief's, so neither need decode. */
export function isSignedWith(
  { signingKey }: PublicKeys,
  label: string,
  message: readonly Uint8Array[],
  signature: string,
): boolean {
  try {
    return isSignedBy(G1.decode(fromBase64Url(signingKey)), label, message, fromBase64Url(signature));
  } catch (error) {
    if (error instanceof Malformed) return false;
    throw error;
  }
}

export function endorsed<Keys extends PublicKeys>(device: Keys, recoveryKey: Bytes, random: Random): Keys {
  return { ...device, endorsement: signWith(recoveryKey, ENDORSEMENT, [fromBase64Url(deviceId(device))], random) };
}

export function isEndorsedBy(device: EndorsedKeys, recovery: PublicKeys): boolean {
  const { endorsement } = device;
  return (
    endorsement !== undefined && isSignedWith(recovery, ENDORSEMENT, [fromBase64Url(deviceId(device))], endorsement)
  );
}
