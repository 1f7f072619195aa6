// For each line of input, logs in with a passkey of the enrolled vault and prints the milliseconds. VaultBench drives it.

import { createPublicKey, verify } from "node:crypto";
import { createInterface } from "node:readline";
import { folderOf, VaultFolder } from "../src/cli/folder";
import { loadCurve } from "../src/groups/mcl";
import { systemRandom as random } from "../src/groups/random";
import { Vault } from "../src/vault/vault";

await loadCurve();
const ports = { storage: new VaultFolder(folderOf(process.env)), fetch, random, now: Date.now };
const vault = await Vault.unlock(ports, process.env.CLOAKROOM_VAULT_PASSPHRASE);
const user = { userHandle: random(16), username: "adult", displayName: "Demo Adult", userVerified: true };
const { entry, publicKey } = await vault.createPasskey({ rpId: "shop.example", ...user });
const key = createPublicKey({ key: publicKey, format: "der", type: "spki" });

for await (const _ of createInterface({ input: process.stdin })) {
  const clientDataHash = random(32);
  const start = performance.now();
  const { authenticatorData, signature } = await vault.signWithPasskey(entry.id, {
    clientDataHash,
    userVerified: true,
  });
  const millis = performance.now() - start;
  const signed = Buffer.concat([authenticatorData, clientDataHash]);
  if (!verify("sha256", signed, key, signature)) throw new Error("A site would refuse the signature");
  console.log(millis);
}
