import { toBase64Url } from "../../encoding/bytes";
import { at } from "../../encoding/lists";
import type { MoveNote } from "../change";
import { requireInput } from "../entries";
import { VaultFailure } from "../failure";
import { deviceId } from "../identity";
import { type Membership, nameOf, type VaultState } from "../membership";
import { addressOf, type PinnedLog } from "../pinned-log";
import type { VaultPorts } from "../ports";
import { Session } from "../session";
import { isBehind, unbarredAt } from "./barring";
import type { Seat, Sharing } from "./sharing";

const LAPSE_SECONDS = 3600;
export const CHEATING_NOTICE_SECONDS = 7 * 86_400;

/** A log of the vault. It has no session if this device has not joined it. */
export interface Place {
  readonly url: string;
  readonly logKey: string;
  readonly seat: number;
  readonly former: boolean;
  readonly session: Session | undefined;
}

/** A device's whole state, and which part each log plays in it. */
export class Logs {
  private readonly opened = new Map<Membership, Session>();
  private readonly run: string;
  private saving = Promise.resolve();

  constructor(
    readonly ports: VaultPorts,
    readonly state: VaultState,
    private readonly write: (state: VaultState) => Promise<void>,
  ) {
    this.run = toBase64Url(ports.random(8));
  }

  /** One write at a time, so that a slow one cannot put back what a later one has spent. */
  save(): Promise<void> {
    this.saving = this.saving.catch(() => {}).then(() => this.write(this.state));
    return this.saving;
  }

  /** In seconds. */
  get now(): number {
    return Math.floor(this.ports.now() / 1000);
  }

  /** Also those of accounts that are still being made or joined. */
  get sessions(): Session[] {
    return this.state.members.filter(({ gone }) => !gone).map((member) => this.sessionOf(member));
  }

  /** Those that can take part in a login. */
  get joined(): Session[] {
    return this.sessions.filter(({ state }) => state.sharing && !state.unfinished);
  }

  /** By seat, without former logs. */
  get current(): Session[] {
    return this.places.flatMap(({ former, session }) => (former ? [] : (session ?? [])));
  }

  /** Those that can be written to, best first: current, not behind, and with a good answer in this run. */
  get healthy(): Session[] {
    const { current } = this;
    return this.ranked.filter(
      (session) => current.includes(session) && session.view && !session.failure && !this.isBehind(session),
    );
  }

  /** The vault's log, if it has no other. */
  get sole(): Session | undefined {
    return this.places.length === 1 ? at(this.places, 0).session : undefined;
  }

  /** Any account's, for what all have in common. */
  get sharing(): Sharing {
    return at(
      this.state.members.flatMap(({ sharing }) => sharing ?? []),
      0,
    );
  }

  get threshold(): number {
    return this.state.members.find(({ sharing }) => sharing)?.sharing?.threshold ?? 1;
  }

  /** For each seat, the latest log that the recovery key has vouched for. Empty until a first journal has been read. */
  get roster(): readonly Seat[] {
    const rosters = this.state.members.flatMap(({ sharing, unfinished }) =>
      sharing && unfinished !== "move" ? [sharing.seats] : [],
    );
    return rosters.reduce(
      (latest, seats) =>
        latest.map((seat, index) => (at(seats, index).generation > seat.generation ? at(seats, index) : seat)),
      rosters[0] ?? [],
    );
  }

  /** By seat, and then the former ones. */
  get places(): Place[] {
    const { roster, joined } = this;
    const placeOf = (session: Session, seat: number, former: boolean) => ({
      ...session.state.log,
      seat,
      former,
      session,
    });
    if (roster.length === 0) return this.sessions.map((session) => placeOf(session, 1, false));
    const seated = roster.map(({ url, logKey }, index): Place => {
      const session = joined.find(({ state }) => state.log.logKey === logKey);
      return session ? placeOf(session, index + 1, false) : { url, logKey, seat: index + 1, former: false, session };
    });
    const former = joined.filter((session) => !seated.some((place) => place.session === session));
    return [...seated, ...former.map((session) => placeOf(session, session.sharing.seat, true))];
  }

  /** Moves that this device has neither followed nor dismissed, from journals that no revoked device can write to. */
  get rumours(): MoveNote[] {
    const { roster, state } = this;
    const notes = state.members
      .flatMap((member) => (member.journal.moves.length === 0 || isBehind(state, member) ? [] : member.journal.moves))
      .filter(
        ({ seat, generation, logKey }) =>
          generation > (roster[seat - 1]?.generation ?? generation) &&
          !state.dismissed.includes(logKey) &&
          !roster.some((held) => held.logKey === logKey),
      );
    return [...new Map(notes.map((note) => [note.logKey, note])).values()];
  }

  sessionOf(member: Membership): Session {
    const session = this.opened.get(member) ?? new Session(this.ports, this.state, member, () => this.save(), this.run);
    this.opened.set(member, session);
    return session;
  }

  find(logKey: string): Session | undefined {
    return this.sessions.find(({ state }) => state.log.logKey === logKey);
  }

  at({ logKey, url }: PinnedLog): Session {
    const session = this.find(logKey);
    requireInput(session !== undefined, `${url} is no longer one of this vault's logs.`);
    return session;
  }

  placeAt(typed: string): Place {
    const { places } = this;
    const place = places.find(({ url }) => url === addressOf(typed));
    requireInput(
      place !== undefined,
      `${typed} is none of this vault's logs: ${places.map(({ url }) => url).join(", ")}.`,
    );
    return place;
  }

  isFormer(session: Session): boolean {
    return this.places.some((place) => place.session === session && place.former);
  }

  isBehind({ state }: Session): boolean {
    return isBehind(this.state, state);
  }

  hasOldKey(session: Session): boolean {
    return session.deviceId !== deviceId(this.state.device);
  }

  lapseOf({ state: { lapse } }: Session): Membership["lapse"] {
    const lasts = lapse?.code === "log-cheated" ? CHEATING_NOTICE_SECONDS : LAPSE_SECONDS;
    return lapse && this.now - lapse.at < lasts ? lapse : undefined;
  }

  /**
   * Lower is asked sooner, and none of it depends on a site. A log that is behind shows a revoked device its records, so it comes
   * last. It does serve, or a vault that holds the Keycloak login could not finish the revocation.
   */
  rankOf(session: Session): number {
    const { isFailing, rolledBack, unsaved } = session.state;
    const flaws = [
      rolledBack ?? unsaved,
      this.isBehind(session),
      this.isFormer(session),
      isFailing,
      this.lapseOf(session),
    ];
    return flaws.reduce((rank: number, flaw) => 2 * rank + Number(Boolean(flaw)), 0);
  }

  get ranked(): Session[] {
    return this.joined.sort(
      (one, other) => this.rankOf(one) - this.rankOf(other) || one.sharing.seat - other.sharing.seat,
    );
  }

  /** Why a log cannot be written to, as far as this run knows. */
  failureAt({ session, logKey }: Place): VaultFailure | undefined {
    const unfinished = (message: string) => new VaultFailure("unfinished", message);
    if (!session) {
      const isUnmade = this.find(logKey)?.state.unfinished;
      return unfinished(isUnmade ? "Setting up the vault there was cut short." : "This device has not joined it yet.");
    }
    if (session.failure && session.failure.code !== "revoked") return session.failure;
    if (this.hasOldKey(session)) return unfinished("This device has not joined it under its new key yet.");
    const names = unbarredAt(this.state, session.state).map((id) => nameOf(this.state, id) ?? "an old key");
    const revoked = [...new Set(names)].slice(0, 5).join(", ");
    return (
      session.failure ?? (revoked ? unfinished(`It still serves what was revoked elsewhere: ${revoked}.`) : undefined)
    );
  }

  /** The failure of a step that too few logs took. With one log, it is that log's own. */
  shortage(lead = `That takes ${this.threshold} of the vault's logs.`): VaultFailure {
    const failures = this.places.flatMap((place) => {
      const failure = this.failureAt(place);
      return failure ? { url: place.url, failure } : [];
    });
    return this.sole && failures[0] ? failures[0].failure : combined(lead, failures);
  }
}

/** One failure that names each log's. */
export function combined(lead: string, failures: readonly { url: string; failure: VaultFailure }[]): VaultFailure {
  const codes = [...new Set(failures.map(({ failure }) => failure.code))];
  const code = codes.length === 1 ? at(codes, 0) : codes.includes("revoked") ? "revoked" : "unreachable";
  const message = [lead, ...failures.map(({ url, failure }) => `${url}: ${failure.message}`)].join(" ");
  return new VaultFailure(code, message, { cause: codes.length === 1 ? failures[0]?.failure.cause : undefined });
}
