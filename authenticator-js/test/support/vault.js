import { createPublicKey, verify } from "node:crypto";
import { concatBytes } from "@noble/hashes/utils.js";
import { expect } from "vitest";
import { systemRandom } from "../../src/groups/random";
import { DeviceFile } from "../../src/vault/device-file";
import { StateFile } from "../../src/vault/state";
import { Vault } from "../../src/vault/vault";
import { issuerAnswer, PliableLog } from "./log";

export const PASSPHRASE = "a long passphrase";
export const item = (site, password = `secret of ${site}`) => ({
  name: "",
  url: `https://${site}/login`,
  username: "adult",
  password,
  notes: "",
});
export const failsWith = (promise, code, message = "") =>
  expect(promise).rejects.toMatchObject({ code, message: expect.stringContaining(message) });

/** A device in memory. `user` holds the recovery key, as a person would. */
export class TestDevice {
  constructor(log, user, file, sessionKey) {
    Object.assign(this, { log, user, file });
    let nonce;
    this.ports = {
      storage: {
        read: async () => this.file,
        write: async (sealed) => Object.assign(this, { file: sealed }),
        exclusively: (work) => work(),
      },
      browser: {
        redirectUri: async () => "http://127.0.0.1/callback",
        async visit(url) {
          const query = new URL(url).searchParams;
          nonce = query.get("nonce");
          return `http://127.0.0.1/callback?code=any&state=${query.get("state")}`;
        },
      },
      recovery: {
        keep: async (key) => Object.assign(user, { recoveryKey: key }),
        ask: async (mistake) => (mistake ? Promise.reject(new Error(mistake)) : user.recoveryKey),
      },
      fetch: async (url, init) =>
        url.startsWith("https://id.example") ? issuerAnswer(url, nonce) : log.fetch(url, init),
      random: systemRandom,
      now: () => log.time * 1000,
    };
    this.vault = sessionKey && Vault.resume(this.ports, sessionKey);
  }

  static async enrolled(log, user, deviceName) {
    const device = new TestDevice(log, user);
    const { vault } = await Vault.enroll(device.ports, {
      logUrls: ["log.example"],
      passphrase: PASSPHRASE,
      deviceName,
    });
    return Object.assign(device, { vault });
  }

  /** What a thief has. */
  copy(log = this.log, user = this.user) {
    return new TestDevice(log, user, this.file, this.vault.sessionKey);
  }

  /** Runs the vault's own parts on this device's state, as a cheating client would. */
  run(work) {
    return new DeviceFile(this.ports, new StateFile(this.ports, this.vault.sessionKey)).run(work);
  }

  id() {
    return this.run(async (session) => session.deviceId);
  }

  /** Whether a site that holds the passkey's public key accepts a login. */
  async logsInWith({ entry, publicKey }) {
    const clientDataHash = systemRandom(32);
    const { authenticatorData, signature } = await this.vault.signWithPasskey(entry.id, {
      clientDataHash,
      userVerified: true,
    });
    const key = createPublicKey({ key: publicKey, format: "der", type: "spki" });
    return verify("sha256", concatBytes(authenticatorData, clientDataHash), key, signature);
  }
}

let first;

/** A laptop and a phone that share a vault with two passwords and a passkey. Made once, and copied for each test. */
export async function household() {
  first ??= (async () => {
    const [log, user] = [new PliableLog(), {}];
    const laptop = await TestDevice.enrolled(log, user, "Laptop");
    const [bank, mail] = await laptop.vault.addPasswords([item("bank.example"), item("mail.example")]);
    const wanted = { rpId: "shop.example", userHandle: systemRandom(8), username: "adult", displayName: "Demo Adult" };
    const passkey = await laptop.vault.createPasskey({ ...wanted, userVerified: true });
    const phone = await TestDevice.enrolled(log, user, "Phone");
    await laptop.vault.sync();
    return { log, user, laptop, phone, bank, mail, passkey };
  })();
  const made = await first;
  const { secret, key, account, traffic } = made.log;
  const log = Object.assign(new PliableLog(), { secret, key, account, traffic: [...traffic], data: made.log.backup() });
  const user = { ...made.user };
  return { ...made, log, user, laptop: made.laptop.copy(log, user), phone: made.phone.copy(log, user) };
}
