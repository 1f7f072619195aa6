import { OutOfTime } from "../credential/expiry";
import { Malformed } from "../encoding/bytes";

const LOG_FAULTS = [
  "logUnreachable",
  "logUnavailable",
  "logRefused",
  "logAnswer",
  "logClock",
  "logRate",
  "logTerms",
  "logUnknownRealm",
  "logPass",
  "logRevoked",
] as const;

type LogFault = (typeof LOG_FAULTS)[number];

/** Each cause has its own title and advice in the message bundle. */
export type Cause =
  | LogFault
  | "badRequest"
  | "otherRealm"
  | "siteOutdated"
  | "siteBlocked"
  | "siteDate"
  | "siteTime"
  | "unlistedCommittee"
  | "unlistedLog"
  | "unlistedService"
  | "seatUnreachable"
  | "seatRefused"
  | "seatClock"
  | "seatEpoch"
  | "passTooLarge"
  | "noLists"
  | "badList"
  | "oldList"
  | "unreachable"
  | "notEnabled"
  | "loginFailed"
  | "loginNotFresh"
  | "otherAccount"
  | "noRecoveryKey"
  | "tooManyDevices"
  | "replacementLimited"
  | "pairingEnded"
  | "wrongCode"
  | "impersonated"
  | "rateLimited"
  | "refused"
  | "badAnswer"
  | "wrongClock"
  | "unsupported"
  | "offlineCopy"
  | "storage"
  | "locked"
  | "newerData"
  | "unexpected";

/** Something that stops the wallet and that the user is told about. */
export class Failure extends Error {
  override readonly name: string = "Failure";

  constructor(
    readonly reason: Cause,
    options?: ErrorOptions,
  ) {
    super(reason, options);
  }
}

export function causeOf(error: unknown): Cause {
  if (error instanceof Failure) return error.reason;
  if (error instanceof OutOfTime) return "wrongClock";
  if (error instanceof Malformed) return "badAnswer";
  return "unexpected";
}

/** Whether trying the same sign-on request again could work. */
export function isRetryable(cause: Cause): boolean {
  return ![
    "badRequest",
    "otherRealm",
    "siteOutdated",
    "unlistedCommittee",
    "unlistedLog",
    "unlistedService",
    "passTooLarge",
    "siteBlocked",
    "otherAccount",
    "pairingEnded",
    "wrongCode",
  ].includes(cause);
}

export function isLogFault(cause: Cause): boolean {
  return LOG_FAULTS.some((fault) => fault === cause);
}

/** Whether this browser can do no private sign-on at all. */
export function stopsWallet(cause: Cause): boolean {
  return ["unsupported", "offlineCopy", "storage", "noRecoveryKey"].includes(cause);
}
