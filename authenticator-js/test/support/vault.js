import { createPublicKey, verify } from "node:crypto";
import { concatBytes } from "@noble/hashes/utils.js";
import { expect } from "vitest";
import { systemRandom } from "../../src/groups/random";
import { DeviceFile } from "../../src/vault/device-file";
import { deviceId } from "../../src/vault/identity";
import { StateFile } from "../../src/vault/state";
import { Vault } from "../../src/vault/vault";
import { issuerAnswer, PliableLog } from "./log";
import { Network } from "./network";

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

function lock() {
  let last = Promise.resolve();
  return (work) => {
    last = last.catch(() => {}).then(work);
    return last;
  };
}

/** A device in memory. `user` holds the recovery key, as a person would. */
export class TestDevice {
  /** The log that each login was for. */
  logins = [];

  /** `log` can also be a `Network` of several. */
  constructor(log, user, file, sessionKey, blobs = []) {
    Object.assign(this, { log, user, file, blobs: new Map(blobs) });
    let nonce;
    this.ports = {
      storage: {
        read: async () => this.file,
        write: async (sealed) => Object.assign(this, { file: sealed }),
        exclusively: lock(),
      },
      blobs: {
        names: async () => [...this.blobs.keys()],
        read: async (name) => this.blobs.get(name),
        write: async (name, sealed) => this.blobs.set(name, sealed),
        remove: async (name) => this.blobs.delete(name),
        exclusively: lock(),
      },
      browser: {
        redirectUri: async () => "http://127.0.0.1/callback",
        visit: async (url, logUrl) => {
          this.logins.push(logUrl);
          const query = new URL(url).searchParams;
          nonce = query.get("nonce");
          return `http://127.0.0.1/callback?code=any&state=${query.get("state")}`;
        },
      },
      recovery: {
        keep: async (key, isUnasked) => Object.assign(user, { recoveryKey: key, isKeyUnasked: isUnasked }),
        ask: async (mistake) => (mistake ? Promise.reject(new Error(mistake)) : user.recoveryKey),
      },
      fetch: async (url, init) =>
        url.startsWith("https://id.example") ? issuerAnswer(url, nonce) : log.fetch(url, init),
      random: systemRandom,
      now: () => log.time * 1000,
    };
    this.vault = sessionKey && Vault.resume(this.ports, sessionKey);
  }

  static async enrolled(log, user, deviceName, logUrls = ["log.example"], threshold = undefined) {
    const device = new TestDevice(log, user);
    return Object.assign(
      device,
      await Vault.enroll(device.ports, { logUrls, threshold, passphrase: PASSPHRASE, deviceName }),
    );
  }

  /** What a thief has. */
  copy(log = this.log, user = this.user) {
    return new TestDevice(log, user, this.file, this.vault.sessionKey, this.blobs);
  }

  /** Runs the vault's own parts on this device's state, as a cheating client would. */
  run(work, host) {
    return new DeviceFile(this.ports, new StateFile(this.ports, this.vault.sessionKey)).run((logs) =>
      work(host ? logs.placeAt(host).session : logs.sessions[0], logs),
    );
  }

  id() {
    return this.run(async ({ vault }) => deviceId(vault.device));
  }

  async alerts() {
    return (await this.vault.sync()).alerts.map(({ kind }) => kind);
  }

  async password({ id }) {
    return (await this.vault.getPassword(id)).password;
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

const households = new Map();

/**
 * A laptop and a phone that share a vault with two passwords and a passkey. Made once, and copied for each test. With `hosts`, `log` is
 * the network of their logs.
 */
export async function household(hosts, threshold) {
  const name = `${hosts} ${threshold}`;
  if (!households.has(name)) households.set(name, furnish(hosts, threshold));
  const made = await households.get(name);
  const [log, user] = [made.log.clone(), { ...made.user }];
  return { ...made, log, user, laptop: made.laptop.copy(log, user), phone: made.phone.copy(log, user) };
}

async function furnish(hosts, threshold) {
  const [log, user] = [hosts ? new Network() : new PliableLog(), {}];
  const laptop = await TestDevice.enrolled(log, user, "Laptop", hosts, threshold);
  const [bank, mail] = await laptop.vault.addPasswords([item("bank.example"), item("mail.example")]);
  const wanted = { rpId: "shop.example", userHandle: systemRandom(8), username: "adult", displayName: "Demo Adult" };
  const passkey = await laptop.vault.createPasskey({ ...wanted, userVerified: true });
  const phone = await TestDevice.enrolled(log, user, "Phone", hosts?.slice(-1));
  await laptop.vault.sync();
  return { log, user, laptop, phone, bank, mail, passkey };
}

/** A household with a tablet too, of which the others have heard. */
export async function largerHousehold(hosts, threshold) {
  const name = `larger ${hosts} ${threshold}`;
  if (!households.has(name))
    households.set(
      name,
      household(hosts, threshold).then((home) => addTablet(home, hosts)),
    );
  const made = await households.get(name);
  const [log, user] = [made.log.clone(), { ...made.user }];
  const [laptop, phone, tablet] = [made.laptop, made.phone, made.tablet].map((device) => device.copy(log, user));
  return { ...made, log, user, laptop, phone, tablet };
}

async function addTablet(home, [first]) {
  const tablet = await TestDevice.enrolled(home.log, home.user, "Tablet", [first]);
  for (const { vault } of [home.laptop, home.phone]) await vault.sync();
  return { ...home, tablet };
}
