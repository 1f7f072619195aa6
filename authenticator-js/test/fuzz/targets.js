// Each target names the decoders that it runs, valid inputs for them, and the error that they document.
import { readdirSync, readFileSync } from "node:fs";
import { InvalidArgumentError } from "commander";
import { expect } from "vitest";
import { decodeTrailHead } from "../../src/audit/trail-head";
import { formatAddress, readTrailRecord } from "../../src/audit/trail-record";
import { parseCount, parseLimit, parseSince } from "../../src/cli/values";
import { checkIssuerKey, parsePublishedKey } from "../../src/credential/issuer-key";
import { readFormerSecrets } from "../../src/credential/keyring";
import { formatRecoveryKey, parseRecoveryKey } from "../../src/credential/recovery-key";
import { parseServices, serviceId } from "../../src/credential/service";
import { codeOf, parseCode } from "../../src/devices/pairing-code";
import { fromBase64Url, Malformed, toBase64Url, toUtf8 } from "../../src/encoding/bytes";
import { digest } from "../../src/encoding/digest";
import { JsonFields } from "../../src/encoding/json";
import { Reader } from "../../src/encoding/reader";
import { Writer } from "../../src/encoding/writer";
import { digestOf, parseCommittee } from "../../src/escrow/committee";
import { G1, G2 } from "../../src/groups/points";
import { systemRandom } from "../../src/groups/random";
import { Scalar } from "../../src/groups/scalar";
import { readAccount, readChanges } from "../../src/log/account";
import { readHead } from "../../src/log/head";
import { readRecord } from "../../src/log/record";
import { readJointAnswer } from "../../src/passkeys/joint";
import { decodePoint } from "../../src/passkeys/keys";
import { readDrawn } from "../../src/passwords/evaluations";
import { wrap } from "../../src/pbc/credential";
import { readPredicates, writePredicate } from "../../src/predicate/predicate";
import { sign } from "../../src/proof/signature";
import { parseAuditTerms, termsDigest } from "../../src/receipt/terms";
import { decodeLists } from "../../src/revocation/list";
import { decodeRequest } from "../../src/signon/request";
import { decodeInvitation } from "../../src/subscription/invitation";
import { decodePass } from "../../src/subscription/pass";
import { readExport } from "../../src/transfer/import";
import { readChange } from "../../src/vault/change";
import { parseCodeSetup } from "../../src/vault/codes/uri";
import { VaultFailure } from "../../src/vault/failure";
import { BadRules, generatePassword } from "../../src/vault/generator";
import { readHandoverUrl, readWarrant } from "../../src/vault/records";
import { fromRecordText, toRecordText } from "../../src/wallet/storage/record-text";
import * as damage from "./damage";
import { LOGIN_TARGETS } from "./login-targets";
import { journalTarget, PROTOCOL_TARGETS } from "./protocol-targets";
import { SEALED_TARGETS } from "./sealed-targets";

const vectors = (name) => JSON.parse(readFileSync(new URL(`../../../vectors/${name}.json`, import.meta.url)));
const [signOn, audit, passwords, pbc] = ["sign-on", "audit", "passwords", "password-credentials"].map(vectors);
const exportFolder = new URL("../transfer/exports/", import.meta.url);
const exportFiles = readdirSync(exportFolder).filter((name) => name.endsWith(".csv"));

const ones = (length) => new Uint8Array(length).fill(1);
const filler = (length) => toBase64Url(ones(length));
const same = (actual, expected) => expect(actual).toEqual(expected);

const target =
  (kind) =>
  (decoders, seeds, read, refusal = Malformed) => ({ decoders, seeds, read, refusal, inputs: kind(...seeds) });
const [binary, typed] = [target(damage.bytes), target(damage.text)];
const json = (decoders, seeds, read) => target(damage.json)(decoders, seeds, (value) => read(new JsonFields(value)));
const element = (name, type, seed) =>
  binary(name, [seed.encode()], (bytes) => same(type.decode(bytes).encode(), bytes));

function headOf(name) {
  const [size, root, time] = [new Writer().u64(1).bytes(), ones(32), new Writer().u64(2).bytes()];
  const signature = sign(Scalar.of(1), G1.generator, "cloakroom/v1/log/head", [name, size, root, time], systemRandom);
  return new Writer().raw(size).raw(root).raw(time).raw(signature).bytes();
}

const id = filler(16);
const trail = { logKey: G1.generator.encode(), realm: ones(16), owner: ones(48) };
const trailRecord = fromBase64Url(audit.signOns[0].record);
const opening = Writer.versioned()
  .u8(4)
  .raw(trailRecord.slice(2, 98))
  .raw(ones(32))
  .u64(1)
  .u64(2)
  .text("ada")
  .text("Bo");
const content = Writer.versioned().u8(2).raw(ones(48)).text("192.0.2.1").u32(1).blob(ones(96)).bytes();
const requests = [...signOn.accepted, ...signOn.revocation.accepted, ...audit.signOns].map(({ request }) => request);
const predicates = new Writer().u8(2).text("age").text("born").u8(2).text("18").text("2028-02-29");
const pins = { passwordKey: filler(48), passkeyKey: filler(65) };
const holder = { url: "https://log.example", logKey: filler(48), generation: 1 };
const listed = { id, username: "ann", createdAt: 1, name: "Shop", origin: "https://shop.example" };
const [committee] = signOn.metadata.committees;

const account = {
  ...pins,
  epoch: 1,
  envelope: id,
  journalLength: 2,
  head: id,
  deletesAt: 3,
  consent: filler(32),
  handover: { device: id, to: filler(48), url: holder.url, readyAt: 4 },
  preparations: [id],
  limits: [{ logins: 1, seconds: 60 }],
  devices: [{ id, state: "active", addedAt: 5 }],
  hardwareKeys: [{ id, addedAt: 6 }],
  batches: [{ id, device: id, spare: false, size: 2, remaining: 1, usableAt: 7 }],
};

const deviceKeys = { signingKey: filler(48), sealingKey: filler(65), endorsement: filler(64) };
const change = {
  seen: { size: 1, root: filler(32), time: 2, signature: filler(64) },
  revoked: [id],
  barred: [id],
  pins,
  sharing: {
    secret: filler(32),
    threshold: 1,
    seat: 1,
    barred: [id],
    seats: [{ ...pins, ...holder, issuer: "i", clientId: "c" }],
  },
  moves: [{ seat: 1, ...holder }],
  devices: [{ name: "Laptop", ...deviceKeys, spare: filler(8) }],
  add: [
    { ...listed, kind: "password", sealed: id },
    { ...listed, kind: "code", algorithm: "SHA1", digits: 6, period: 30, share: filler(144) },
    {
      ...listed,
      kind: "passkey",
      rpId: "a",
      userHandle: id,
      displayName: "A",
      share: filler(32),
      publicKey: filler(65),
    },
  ],
  turns: [{ id, turn: 1 }],
  optIn: { realm: id, ...committee },
};

const signedChange = { ...change, signer: { ...deviceKeys, signature: filler(64) } };

function readMetadata(fields) {
  for (const one of fields.objects("committees", 0, 8)) digestOf(parseCommittee(one));
  parseServices(fields).forEach(serviceId);
  for (const key of fields.objects("keys", 1, 2)) parsePublishedKey(key, fields.bytes("realm", 16), {});
}

function rewritePredicates(bytes) {
  const read = Reader.whole(bytes, readPredicates);
  const writer = new Writer().u8(read.length);
  for (const predicate of read) writePredicate(writer, predicate);
  same(writer.bytes(), bytes);
}

function rewriteLists(bytes) {
  const lists = decodeLists(bytes);
  const writer = Writer.versioned().u8(lists.length);
  for (const { head, entries, signature } of lists) writer.raw(head).raw(entries).raw(signature);
  same(writer.bytes(), bytes);
}

function showTrailRecord(bytes) {
  const { content } = readTrailRecord(
    new JsonFields({ time: 1, content: toBase64Url(bytes) }),
    trailRecord.slice(2, 50),
  );
  if (content.address) formatAddress(content.address);
}

const publicKey = fromBase64Url(signOn.metadata.keys[0].publicKey).slice(0, 144 * 7);
const never = null;

export const TARGETS = [
  element("Scalar.decode", Scalar, Scalar.of(5)),
  element("G1.decode", G1, G1.generator),
  element("G2.decode", G2, G2.generator),
  typed("fromBase64Url", [filler(7)], (text) => same(toBase64Url(fromBase64Url(text)), text)),
  binary("decodeRequest readListState readDemand readAuditDemand", requests.map(fromBase64Url), decodeRequest),
  binary("readPredicates", [predicates.text("has").text("a").u8(1).text("b").bytes()], rewritePredicates),
  binary("decodeLists", [fromBase64Url(signOn.revocation.lists)], rewriteLists),
  json("parseCommittee parseServices parsePublishedKey parseAttribute", [signOn.metadata], readMetadata),
  binary("checkIssuerKey", [publicKey], (bytes) => checkIssuerKey({ publicKey: bytes, schema: { attributes: [] } })),
  json("parseAuditTerms", [audit.reading.audit], (fields) => termsDigest(parseAuditTerms(fields))),
  binary(
    "decodeInvitation",
    [Writer.versioned().raw(ones(16)).text("https://a.example").raw(ones(64)).bytes()],
    decodeInvitation,
  ),
  binary("decodePass", [Writer.versioned().raw(ones(64)).u64(1).u64(2).u64(3).raw(ones(64)).bytes()], (bytes) =>
    decodePass(bytes, ones(32)),
  ),
  binary("readFormerSecrets readSecret", [ones(96)], (bytes) => Reader.whole(bytes, readFormerSecrets)),
  binary("readTrailRecord", [trailRecord, opening.bytes()], showTrailRecord, never),
  binary("decodeTrailHead", [headOf(digest("cloakroom/v1/audit/trail", trail.realm, trail.owner))], (bytes) =>
    decodeTrailHead(bytes, trail),
  ),
  binary("readHead", [headOf(ones(16))], (bytes) =>
    Reader.whole(bytes, (reader) => readHead(reader, G1.generator, ones(16))),
  ),
  json("readAccount readTime readCount readId", [account], readAccount),
  json("readChanges", [{ changes: [{ epoch: 1, sealed: id }] }], readChanges),
  binary("readRecord", [content], (bytes) => readRecord(new JsonFields({ time: 1, content: toBase64Url(bytes) }))),
  binary("readWarrant", [new Writer().raw(ones(32)).u64(1).u64(2).text("ada").text("Bo").bytes()], readWarrant),
  binary("readHandoverUrl", [new Writer().raw(ones(48)).text(holder.url).bytes()], readHandoverUrl),
  target(damage.json)("readChange readSharing readIds readPins readHolder readConsent", [signedChange], readChange),
  journalTarget(change, signedChange),
  ...PROTOCOL_TARGETS,
  ...LOGIN_TARGETS,
  ...SEALED_TARGETS,
  binary("readDrawn readPowers readEvaluated", [fromBase64Url(passwords.drawn)], (bytes) =>
    readDrawn(bytes, passwords.entries.length, G1.decode(fromBase64Url(passwords.logKey))),
  ),
  binary("readJointAnswer decodeScalar", [ones(64)], readJointAnswer),
  binary("decodePoint", [fromBase64Url(vectors("passkeys").logKey)], (bytes) =>
    same(decodePoint(bytes, "A key").toBytes(false), bytes),
  ),
  binary("readPoint", [fromBase64Url(pbc.issued)], (bytes) => wrap(bytes, "password")),
  target(damage.json)(
    "fromRecordText",
    [{ text: "b1", big: 1n, list: [{ flag: true, nothing: null }] }],
    (value) => same(fromRecordText(toRecordText({ value, bytes: ones(3) })), { value, bytes: ones(3) }),
    TypeError,
  ),
  typed(
    "parseRecoveryKey",
    [formatRecoveryKey(ones(16))],
    (text) => {
      const key = parseRecoveryKey(text);
      if (typeof key !== "string") same(parseRecoveryKey(formatRecoveryKey(key)), key);
    },
    never,
  ),
  typed(
    "parseCode",
    [codeOf(ones(32)).text],
    (text) => {
      const code = parseCode(text);
      if (typeof code !== "string") same(parseCode(code.text), code);
    },
    never,
  ),
  typed(
    "parseCodeSetup",
    [
      "otpauth://totp/Shop%20A:ann+b?secret=JBSWY3DPEHPK3PXP&issuer=Shop&algorithm=SHA256&digits=8&period=60",
      "jbsw y3dp-EHPK3PXP==",
    ],
    parseCodeSetup,
    VaultFailure,
  ),
  typed(
    "parseRules",
    ["required: upper, [-!#]]; required: digit; allowed: lower; minlength: 8; maxlength: 12; max-consecutive: 2"],
    (rules) => expect(generatePassword(rules, systemRandom)).toMatch(/^[ -~]{1,256}$/),
    BadRules,
  ),
  typed(
    "readExport readTable readRow",
    exportFiles.map((name) => readFileSync(new URL(name, exportFolder), "utf8")),
    (text) => readExport(toUtf8(text), []),
    VaultFailure,
  ),
  typed("parseCount", ["25"], parseCount, InvalidArgumentError),
  typed("parseLimit", ["20/1h"], parseLimit, InvalidArgumentError),
  typed(
    "parseSince",
    ["2026-03-31T14:00:05+02:00", "90m"],
    (text) => expect(parseSince(text, 0)).not.toBeNaN(),
    InvalidArgumentError,
  ),
];
