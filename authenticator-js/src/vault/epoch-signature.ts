// Anybody can seal an envelope, so the change that starts an epoch says who did.
import { fromBase64Url, toUtf8 } from "../encoding/bytes";
import { u32 } from "../encoding/writer";
import type { Random } from "../groups/random";
import type { Change } from "./change";
import { type EndorsedKeys, isSignedWith, signWith } from "./identity";
import { epochOf, type Home, homeOf, type Keyring, keysOf } from "./keyring";
import type { Membership } from "./membership";

const LABEL = "cloakroom/v1/vault/epoch";

/** A device's word that it drew the epoch's secret, and gave it to none of `barred`. */
export interface Starter extends EndorsedKeys {
  readonly barred: readonly string[];
}

/** Where in a journal an epoch starts. */
export interface EpochStart {
  readonly home: Home;
  readonly chain: string;
  readonly keyring: Keyring;
  readonly epoch: number;
}

/** For the last epoch of the keyring, which the journal has yet to reach. */
export function signEpoch(member: Membership, barred: readonly string[], random: Random): Pick<Change, "signer"> {
  const { device, journal, keyring } = member;
  const { signingKey, sealingKey, endorsement } = device;
  const message = messageOf({ home: homeOf(member), chain: journal.chain, keyring, epoch: epochOf(keyring) }, barred);
  const signature = signWith(fromBase64Url(device.secret), LABEL, message, random);
  return { signer: { signingKey, sealingKey, endorsement, signature } };
}

/** Undefined unless the change is signed. Whether the signer is one of the user's devices is another question. */
export function starterOf({ signer, barred = [] }: Change, start: EpochStart): Starter | undefined {
  if (!signer) return undefined;
  const { signature, ...keys } = signer;
  return isSignedWith(keys, LABEL, messageOf(start, barred), signature) ? { ...keys, barred } : undefined;
}

function messageOf({ home, chain, keyring, epoch }: EpochStart, barred: readonly string[]): Uint8Array[] {
  return [
    ...[home.logKey, home.account, chain].map(fromBase64Url),
    u32(epoch),
    keysOf(keyring, epoch).commitment,
    toUtf8(JSON.stringify(barred)),
  ];
}
