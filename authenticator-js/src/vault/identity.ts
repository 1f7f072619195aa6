import { type Bytes, fromBase64Url, toBase64Url } from "../encoding/bytes";
import { digest } from "../encoding/digest";
import { hpke } from "../encoding/hpke";
import { G1 } from "../groups/points";
import { Scalar } from "../groups/scalar";
import { ID_SIZE } from "../log/record";
import { derive } from "./sealing";

// A device and a recovery key are alike: one secret, from which come a key that signs and a key that opens envelopes.

export interface PublicKeys {
  readonly signingKey: string;
  readonly sealingKey: string;
}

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
