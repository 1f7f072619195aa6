// What the user has revoked, and which logs have shut it out.
import { deviceId } from "../identity";
import type { Membership, VaultState } from "../membership";
import { MAX_BARRED } from "./sharing";
import { areEnough, isCredible, isVouchedFor } from "./vouching";

/** Reads the journals' revocations anew. `barring` is what the user is about to revoke, whose own claims then fall. */
export function judgeRevocations(
  vault: VaultState,
  barring: readonly string[] = [],
): Pick<VaultState, "confirmed" | "barred"> {
  const members = vault.members.filter(({ sharing }) => sharing);
  const steady = members.filter((member) => unbarredAt(vault, member, vault.confirmed).length === 0);
  const lists = new Map(steady.map((member) => [member, new Set(member.journal.barred)]));
  const isSeconded = (id: string) => areEnough(steady.filter((member) => lists.get(member)?.has(id)));
  const agreed = steady.flatMap((member) =>
    withoutKept(vault, member, [...member.journal.barred.filter(isSeconded), ...(member.sharing?.barred ?? [])]),
  );
  const confirmed = [...new Set([...barring, ...vault.confirmed, ...agreed])];
  const claimed = members.flatMap((member) => {
    const { starter } = member.journal;
    const counts = starter && !member.gone && isCredible(vault, starter, confirmed);
    return counts ? withoutKept(vault, member, starter.barred) : [];
  });
  return { confirmed, barred: [...new Set([...confirmed, ...claimed])] };
}

/**
 * What was revoked elsewhere and may still have this log's keys. It takes the word of the log and that of a device: the log could
 * lie, and a thief could start an epoch that bars their device in name only.
 */
export function unbarredAt(vault: VaultState, member: Membership, barred: readonly string[] = vault.barred): string[] {
  if (barred.length === 0) return [];
  const { journal, sharing, served, keyring } = member;
  const { starter } = journal;
  const shutOut = starter && isVouchedFor(vault, starter, barred) ? starter.barred : [];
  const done = new Set([...shutOut, ...(sharing?.barred ?? [])]);
  for (const id of [...served, deviceId(keyring.recovery)]) done.delete(id);
  return barred.filter((id) => !done.has(id));
}

export function isBehind(vault: VaultState, member: Membership): boolean {
  return unbarredAt(vault, member).length > 0;
}

/** As many of `ids` as one list holds. A thief can make them too many, so those that are `urgent` go first. */
export function shortlist(ids: readonly string[], urgent: readonly string[]): string[] {
  const all = new Set(ids);
  return [...new Set([...urgent.filter((id) => all.has(id)), ...ids])].slice(0, MAX_BARRED);
}

/** An epoch that went to this device, or to a recovery key, did not revoke it. */
function withoutKept(vault: VaultState, { device, keyring }: Membership, ids: readonly string[]): string[] {
  const kept = [vault.device, device, keyring.recovery].map(deviceId);
  return ids.filter((id) => !kept.includes(id));
}
