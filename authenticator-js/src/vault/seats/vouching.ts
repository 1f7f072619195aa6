// Which devices and recovery keys are the user's. A thief can write to a journal and a log can list anybody, so neither's word will do.
import { deviceId, type EndorsedKeys, isEndorsedBy } from "../identity";
import type { Recovery } from "../keyring";
import type { Membership, VaultState } from "../membership";

/** Whether these logs hold `t` seats, so that one of them is honest. */
export function areEnough(members: readonly Membership[]): boolean {
  const sharings = members.flatMap(({ sharing }) => sharing ?? []);
  return new Set(sharings.map(({ seat }) => seat)).size >= (sharings[0]?.threshold ?? 1);
}

/** The recovery key that a log's next epoch goes to. A forged epoch may have put a thief's into the keyring. */
export function vouchedRecovery({ members }: VaultState, member: Membership): Recovery {
  const id = deviceId(member.keyring.recovery);
  const isVouched = areEnough(members.filter(({ keyring }) => deviceId(keyring.recovery) === id));
  return isVouched ? member.keyring.recovery : member.recovery;
}

/** Whether a device may be given an epoch's secret, and an epoch of its own be relied on. */
export function isVouchedFor(vault: VaultState, keys: EndorsedKeys, barred: readonly string[]): boolean {
  const id = deviceId(keys);
  if (barred.includes(id)) return false;
  if (id === deviceId(vault.device) || areEnough(vault.members.filter(({ served }) => served.includes(id))))
    return true;
  return vault.members.some((member) => {
    const recovery = vouchedRecovery(vault, member);
    return !barred.includes(deviceId(recovery)) && isEndorsedBy(keys, recovery);
  });
}

/** Whether a device's revocations count. It has the benefit of the doubt, or a cheating log could void one by disowning its signer. */
export function isCredible(vault: VaultState, keys: EndorsedKeys, barred: readonly string[]): boolean {
  const id = deviceId(keys);
  if (barred.includes(id)) return false;
  const disowning = vault.members.filter(({ gone, isFailing, served }) => !gone && !isFailing && !served.includes(id));
  return !areEnough(disowning) || isVouchedFor(vault, keys, barred);
}
