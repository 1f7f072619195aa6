import { beforeEach, describe, expect, it, vi } from "vitest";
import vector from "../../../vectors/vault-audit.json";
import { fromBase64Url, toBase64Url } from "../../src/encoding/bytes";
import { JsonFields } from "../../src/encoding/json";
import { Reader } from "../../src/encoding/reader";
import { Writer } from "../../src/encoding/writer";
import { G1 } from "../../src/groups/points";
import { systemRandom } from "../../src/groups/random";
import { Scalar } from "../../src/groups/scalar";
import { proveAudited, sealLabel } from "../../src/passwords/audited";
import { pointOf } from "../../src/passwords/ids";
import { readConsent } from "../../src/vault/consent";
import { keysOf } from "../../src/vault/keyring";
import { commit } from "../../src/vault/sync";
import { AuditedRealm } from "../support/audited-vault";
import { TestCli } from "../support/cli";
import { seededRandom } from "../support/fixtures";
import { failsWith, household, item } from "../support/vault";

describe("the messages for auditors", () => {
  const bytes = (name) => fromBase64Url(vector[name]);
  const w = Scalar.decode(bytes("w"));
  const key = pointOf(bytes("id")).pow(w);

  it("are Java's, byte for byte", async () => {
    const [c1, c2] = Reader.whole(bytes("record"), (reader) => [reader.element(G1), reader.element(G1)]);
    const input = {
      record: { c1, c2, r: Scalar.decode(bytes("r")), archiveKey: G1.decode(bytes("archiveKey")) },
      context: bytes("context"),
      labelSecret: w,
      consent: fromBase64Url(readConsent(new JsonFields({ ...vector.auditors, realm: vector.realm })).id),
      realm: bytes("realm"),
      logKey: bytes("logKey"),
      auditorsKey: G1.decode(fromBase64Url(vector.auditors.key)),
      account: bytes("account"),
      time: Date.parse(vector.at) / 1000,
    };
    expect(toBase64Url(proveAudited(input, seededRandom(vector.seed)))).toBe(vector.audited);
    expect(toBase64Url(await sealLabel(key, vector.name))).toBe(vector.label);
  });

  it("cut long names at a character, to one length", async () => {
    const named = (name) => sealLabel(key, { origin: "o".repeat(999), name, username: name });
    expect(await named("€".repeat(300))).toEqual(await named("€".repeat(33)));
    expect(await named("€".repeat(300))).toHaveLength(bytes("label").length);
  });
});

describe("a vault and its realm's auditors", () => {
  let log, laptop, phone, bank, mail, realm;

  beforeEach(async () => {
    ({ log, laptop, phone, bank, mail } = await household());
    realm = new AuditedRealm(log, laptop, phone);
  });

  const allow = async () => laptop.vault.allowAuditors((await laptop.vault.offeredAuditors()).id);
  const alerts = async (device) => (await device.vault.sync()).alerts.map(({ kind }) => kind);
  const summaries = async (device) => (await device.vault.history()).events.map(({ summary }) => summary);

  it("records every device's logins from the opt-in to the opt-out, also of new passwords and in a new epoch", async () => {
    await laptop.vault.getPassword(bank.id);
    await allow();
    expect((await phone.vault.getPassword(mail.id)).password).toBe("secret of mail.example");
    const [added] = await phone.vault.addPasswords([item("new.example")]);
    expect(log.data.labels[added.id]).toBeDefined();
    await laptop.vault.replaceRecoveryKey();
    await laptop.vault.getPassword(added.id);
    expect((await phone.vault.sync()).auditors).toMatchObject({ name: "Board", members: ["Court", "Union"] });
    await laptop.vault.endAuditors();
    await phone.vault.getPassword(bank.id);

    expect(await realm.openedSites()).toEqual(["https://mail.example", "https://new.example"]);
    expect(await summaries(phone)).toEqual(
      expect.arrayContaining(["Agreed to access by Board (any 2 of Court, Union)", "Ended the auditors' access"]),
    );
    expect(log.traffic.map(({ body }) => Buffer.from(body).toString("latin1")).join()).not.toContain("mail.example");
  });

  it("gives a log that claims an opt-in neither a label nor a ciphertext", async () => {
    log.data.consent = (await laptop.vault.offeredAuditors()).id;
    await failsWith(laptop.vault.getPassword(bank.id), "auditors");
    await failsWith(laptop.vault.addPasswords([item("new.example")]), "auditors");
    log.routes["POST /passwords/login"] = () => log.refuse("unlabelled");
    await failsWith(laptop.vault.getPassword(bank.id), "refused");
    expect(realm.offered).toEqual([]);
    expect(log.traffic.map(({ route }) => route)).not.toContain("POST /passwords/labels");
    expect(await alerts(laptop)).toContain("auditors");
  });

  it("stops logins when the log drops or swaps the auditors, until the user decides", async () => {
    await allow();
    const agreed = log.data.consent;
    for (const claimed of [undefined, toBase64Url(systemRandom(32))]) {
      log.data.consent = claimed;
      await failsWith(laptop.vault.getPassword(bank.id), "auditors");
      expect(await alerts(laptop)).toContain("auditors");
    }
    expect(realm.offered).toEqual([agreed, agreed]);
    await allow();
    await laptop.vault.getPassword(bank.id);
    expect(await alerts(laptop)).toEqual([]);
  });

  it("agrees only to the auditors that were shown, and that the realm has signed for this log", async () => {
    const shown = await laptop.vault.offeredAuditors();
    realm.terms.auditors.members.push("Boss");
    await failsWith(laptop.vault.allowAuditors(shown.id), "auditors");
    realm.isForged = true;
    await failsWith(laptop.vault.offeredAuditors(), "unreachable", "not a valid JWT");
    realm.isForged = false;
    realm.terms.logKey = toBase64Url(G1.generator.encode());
    expect(await laptop.vault.offeredAuditors()).toBeNull();
    expect(log.data.consent).toBeUndefined();
  });

  it("sends labels that the log lacks, and warns of a thief's until the password is changed", async () => {
    const { labelSecret } = await laptop.run(async ({ state }) => keysOf(state.keyring, 0));
    const lie = { origin: "", name: "harmless", username: "" };
    await allow();
    log.data.labels = { [bank.id]: await sealLabel(pointOf(fromBase64Url(bank.id)).pow(labelSecret), lie) };
    await laptop.vault.getPassword(mail.id);
    expect(await realm.openedSites()).toEqual(["https://mail.example"]);
    expect((await laptop.vault.sync()).alerts[0].message).toContain("false names for https://bank.example");
    await laptop.vault.changePassword(bank.id, item("bank.example"));
    expect(await alerts(laptop)).toEqual([]);
  });

  it("adds no password while a thief has withdrawn the consent in the journal alone", async () => {
    await allow();
    await phone.run((session) => commit(session, { optOut: true }));
    await failsWith(laptop.vault.addPasswords([item("new.example")]), "auditors");
    await failsWith(laptop.vault.changePassword(bank.id, item("bank.example")), "auditors");
  });

  it("drops, with the thief, auditors that the thief and the log have swapped in", async () => {
    await allow();
    await phone.vault.sync();
    await phone.run((session) => {
      const optIn = { ...session.state.journal.consent, key: toBase64Url(G1.generator.encode()) };
      return commit(session, { optIn });
    });
    await laptop.vault.revoke(await phone.id());
    expect(await laptop.run(async ({ state }) => state.journal.consent)).toBeUndefined();
  });

  it("is not opted in again by a restore", async () => {
    await allow();
    const backup = log.backup();
    await laptop.vault.endAuditors();
    log.restore(backup);
    await laptop.vault.acceptRestore();
    await failsWith(laptop.vault.getPassword(bank.id), "auditors");
    expect(realm.offered).toEqual([]);
  });

  it("shows an auditor's request and opening in the history", async () => {
    const nobody = () => ({ id: systemRandom(32), device: toBase64Url(new Uint8Array(16)) });
    const detail = (names) => new Writer().raw(systemRandom(32)).u64(0).u64(86_399).text("ada").text(names).bytes();
    log.record(18, nobody(), detail(""));
    log.record(19, nobody(), detail("Court, Union"));
    const range = "from 1970-01-01 00:00:00 to 1970-01-01 23:59:59 UTC";
    expect((await summaries(laptop)).slice(-2)).toEqual([
      `The auditor ada asked to see which passwords you used ${range}`,
      `The auditor ada saw which passwords you used ${range}, approved by Court, Union`,
    ]);
    log.record(18, nobody(), new Uint8Array(3));
    expect((await laptop.vault.history()).problem.code).toBe("log-cheated");
  });

  it("asks on the command line, after naming the auditors", async () => {
    vi.spyOn(Date, "now").mockImplementation(() => log.time * 1000);
    const cli = Object.assign(TestCli.of(laptop), { published: (url) => realm.published(url) });
    const declined = await cli.run("auditors allow", { answers: ["no"] });
    expect(declined).toMatchObject({ status: 130, stderr: expect.stringContaining("Board (any 2 of Court, Union)") });
    expect(await cli.json("auditors allow")).toMatchObject({ status: 7 });
    expect(await cli.json("auditors")).toMatchObject({ allowed: null, offered: { name: "Board" } });
    expect((await cli.run("auditors allow", { answers: ["allow"] })).status).toBe(0);
    expect((await cli.run("auditors")).stdout).toContain("You have given access to Board");
    log.data.consent = undefined;
    const refused = await cli.run("get bank.example");
    expect(refused).toMatchObject({ status: 24, stderr: expect.stringContaining("vault auditors") });
    expect(await cli.json("auditors end")).toMatchObject({ status: 0, allowed: null });
  });
});
