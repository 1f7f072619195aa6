import { MESSAGE, messageWitness } from "../credential/layout";
import { Reader } from "../encoding/reader";
import type { Writer } from "../encoding/writer";
import { hashToPoint } from "../groups/hashes";
import type { Scalar } from "../groups/scalar";
import { relationOf } from "../proof/prover";
import type { Assignment, Relation } from "../proof/statement";
import type { SignOnRequest } from "./request";

const MOST_FORMER_SECRETS = 8;

/** The parts of a showing that name the user at the site. */
export interface Identity {
  readonly present: readonly Relation[];
  readonly former: readonly Relation[];
}

/** The former secrets that a move proves, by their names in the statement. The first ever pinned is always among them. */
export function formerWitnesses(latestFirst: readonly Scalar[]): [string, Scalar][] {
  const kept = latestFirst.filter((_, index) => index < MOST_FORMER_SECRETS - 1 || index === latestFirst.length - 1);
  return kept.map((secret, index) => [`former${index}`, secret]);
}

export function identityOf(request: SignOnRequest, secrets: Assignment, formerNames: readonly string[]): Identity {
  if (!request.pseudonymous) return { present: [], former: [] };
  const base = (name: string) => hashToPoint(name, [request.realm, request.origin]);
  const [secretBase, holderBase] = [base("PSEUDONYM-SECRET"), base("PSEUDONYM-HOLDER")];
  // `H1^s · H2^γ`. With `s` alone, a thief could have it certified under their own account and keep the pseudonyms.
  const pseudonym = (secret: string) =>
    relationOf(
      [
        { base: secretBase, witness: secret },
        { base: holderBase, witness: messageWitness(MESSAGE.holder) },
      ],
      secrets,
    );
  const present = [pseudonym(messageWitness(MESSAGE.userSecret))];
  if (request.device) {
    present.push(
      relationOf([{ base: base("PSEUDONYM-DEVICE"), witness: messageWitness(MESSAGE.deviceSecret) }], secrets),
    );
  }
  return { present, former: formerNames.map(pseudonym) };
}

export function writeIdentity(
  writer: Writer,
  request: SignOnRequest,
  { present, former }: Identity,
  since: number,
): void {
  writer.elements(...present.map(({ target }) => target));
  if (request.offersMove) writer.u8(former.length);
  if (former.length > 0) writer.u32(since).elements(...former.map(({ target }) => target));
}

/** What both screens of a two-device sign-on show. */
export function matchingCode(parent: Uint8Array): string {
  const number = Reader.whole(parent.subarray(0, 4), (reader) => reader.u32()) % 1_000_000;
  return String(number).padStart(6, "0").replace(/^.../, "$& ");
}
