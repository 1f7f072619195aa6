// Does with an enrolled vault what each line of input says, and answers with a line of JSON: the milliseconds that the vault
// took, or its failure. It also plays the site, which checks the result. The end-to-end tests' VaultLibrary drives it.

import { createHmac, createPublicKey, verify } from "node:crypto";
import { createInterface } from "node:readline";
import { BlobFolder } from "../src/cli/blobs";
import { folderOf, VaultFolder } from "../src/cli/folder";
import { loadCurve } from "../src/groups/mcl";
import { systemRandom as random } from "../src/groups/random";
import { VaultFailure } from "../src/vault/failure";
import { Vault } from "../src/vault/vault";

await loadCurve();
const folder = folderOf(process.env);
const ports = { storage: new VaultFolder(folder), blobs: new BlobFolder(folder), fetch, random, now: Date.now };
const vault = await Vault.unlock(ports, process.env.CLOAKROOM_VAULT_PASSPHRASE);

let passkey;
const codes = [];
let millis = 0;

async function timed(work) {
  const start = performance.now();
  const result = await work();
  millis = performance.now() - start;
  return result;
}

const orders = {
  async "create-passkey"() {
    const user = { userHandle: random(16), username: "adult", displayName: "Demo Adult", userVerified: true };
    passkey = await timed(() => vault.createPasskey({ rpId: "shop.example", ...user }));
  },
  async passkey() {
    const clientDataHash = random(32);
    const { authenticatorData, signature } = await timed(() =>
      vault.signWithPasskey(passkey.entry.id, { clientDataHash, userVerified: true }),
    );
    const key = createPublicKey({ key: passkey.publicKey, format: "der", type: "spki" });
    const signed = Buffer.concat([authenticatorData, clientDataHash]);
    if (!verify("sha256", signed, key, signature)) throw new Error("A site would refuse the signature");
  },
  async "add-code"() {
    const item = { name: `Site ${codes.length}`, url: "", username: "adult", key: random(20) };
    const [{ id }] = await timed(() => vault.addCodes([{ ...item, algorithm: "SHA1", digits: 6, period: 30 }]));
    codes.push({ id, key: item.key });
  },
  prepare: () => timed(() => vault.prepareCodes()),
  async code() {
    const { id, key } = codes[0];
    codes.push(codes.shift());
    const { code, validUntil } = await timed(() => vault.getCode(id));
    const counter = Buffer.alloc(8);
    counter.writeBigUInt64BE(BigInt(validUntil / 30 - 1));
    const mac = createHmac("sha1", key).update(counter).digest();
    const expected = (mac.readUInt32BE(mac[19] & 15) & 0x7fffffff) % 1e6;
    if (Number(code) !== expected) throw new Error("A site would refuse the code");
  },
};

for await (const order of createInterface({ input: process.stdin })) {
  try {
    await orders[order]();
    console.log(JSON.stringify({ millis }));
  } catch (error) {
    if (!(error instanceof VaultFailure)) throw error;
    console.log(JSON.stringify({ failure: error.code, message: error.message }));
  }
}
