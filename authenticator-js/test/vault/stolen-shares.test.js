// A thief with a device's file and what some logs have stored, who asks no log.
import { p256 } from "@noble/curves/nist.js";
import { expect, test } from "vitest";
import { fromBase64Url, Malformed, toBase64Url } from "../../src/encoding/bytes";
import { Scalar } from "../../src/groups/scalar";
import { decodeScalar, encodeScalars } from "../../src/p256/scalars";
import { pointOf } from "../../src/passwords/ids";
import { shiftsOf } from "../../src/vault/keyring";
import { derive, unseal } from "../../src/vault/sealing";
import { passkeyShiftOf, pinsOf } from "../../src/vault/seats/parcel";
import { PASSKEY_FIELD, PASSWORD_FIELD, subsetsOf, weightsOf } from "../../src/vault/seats/shamir";
import { ownSeat } from "../../src/vault/seats/sharing";
import { A, B, C, D } from "../support/network";
import { household } from "../support/vault";

/** The seat's own values, from what its log stores and the shifts that the device knows. */
function seatFrom({ k, x }, { keyring, sharing }) {
  const unshifted = Scalar.decode(fromBase64Url(k)).times(shiftsOf(keyring).password.inverted());
  const shares = {
    k: PASSWORD_FIELD.fromBytes(unshifted.encode()),
    x: PASSKEY_FIELD.create(x + passkeyShiftOf(keyring)),
  };
  expect(ownSeat(sharing)).toMatchObject(pinsOf(shares));
  return { seat: sharing.seat, ...shares };
}

function interpolated(field, seats, name) {
  const weights = weightsOf(
    field,
    seats.map(({ seat }) => seat),
  );
  return field.create(seats.reduce((sum, seat, index) => sum + weights[index] * seat[name], 0n));
}

async function loot({ contents, members }, seats, { bank, passkey }) {
  const { id, name, origin, username, sealed } = contents.entries[bank.id];
  const value = pointOf(fromBase64Url(id)).pow(Scalar.of(interpolated(PASSWORD_FIELD, seats, "k")));
  const key = derive(fromBase64Url(members[0].sharing.secret), "password", [value.encode()]);
  const opened = await unseal(key, fromBase64Url(sealed), [fromBase64Url(id), name, origin, username]).catch(
    (error) => {
      expect(error).toBeInstanceOf(Malformed);
    },
  );
  const { share, publicKey } = contents.entries[passkey.entry.id];
  const secret = encodeScalars(interpolated(PASSKEY_FIELD, seats, "x") + decodeScalar(fromBase64Url(share)));
  return { password: opened?.password, hasPasskey: toBase64Url(p256.getPublicKey(secret, false)) === publicKey };
}

test.for([
  [2, [A, B, C]],
  [3, [A, B, C, D]],
])("with a threshold of %i, that many logs' shares give everything, and fewer nothing", async ([threshold, hosts]) => {
  const home = await household(hosts, threshold);
  await home.laptop.vault.replaceRecoveryKey();
  await home.phone.vault.sync();
  const state = await home.phone.copy().run(async ({ vault }) => vault);
  const seats = state.members.map((member) => seatFrom(home.log.at(new URL(member.log.url).host).data, member));

  for (const enough of subsetsOf(seats, threshold))
    expect(await loot(state, enough, home)).toEqual({ password: "secret of bank.example", hasPasskey: true });
  for (let size = 1; size < threshold; size++) {
    for (const few of subsetsOf(seats, size))
      expect(await loot(state, few, home)).toEqual({ password: undefined, hasPasskey: false });
  }

  // Nor does the file hold a missing share, or the whole.
  const whole = { k: interpolated(PASSWORD_FIELD, seats, "k"), x: interpolated(PASSKEY_FIELD, seats, "x") };
  const file = JSON.stringify(state);
  for (const { k, x } of [whole, ...seats])
    for (const secret of [Scalar.of(k).encode(), encodeScalars(x)]) expect(file).not.toContain(toBase64Url(secret));
  expect(state.members.filter(({ founding }) => founding)).toEqual([]);
});
