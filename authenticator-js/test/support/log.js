import { p256 } from "@noble/curves/nist.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes } from "@noble/hashes/utils.js";
import { fromBase64Url, fromUtf8, toBase64Url, toUtf8 } from "../../src/encoding/bytes";
import { digest } from "../../src/encoding/digest";
import { Reader } from "../../src/encoding/reader";
import { u32, Writer } from "../../src/encoding/writer";
import { G1 } from "../../src/groups/points";
import { systemRandom as random } from "../../src/groups/random";
import { Scalar } from "../../src/groups/scalar";
import { leafOf } from "../../src/log/merkle";
import { decodeScalar, encodeScalars } from "../../src/p256/scalars";
import { JOINT_PRESIGNATURE_LENGTH } from "../../src/passkeys/joint";
import { PRESIGNATURE_LENGTH } from "../../src/passkeys/presignatures";
import { IdList, pointOf } from "../../src/passwords/ids";
import { prove } from "../../src/proof/prover";
import { sign } from "../../src/proof/signature";
import { shiftShare } from "../../src/totp/secret";
import { deviceId } from "../../src/vault/identity";
import { codeRoutes } from "./log-codes";
import { passkeyRoutes } from "./log-passkeys";
import { safeguardRoutes } from "./log-safeguards";
import { dealtShares, idsOf, seatRoutes } from "./log-seats";

const DAY = 86_400;
const u64 = (value) => new Writer().u64(value).bytes();
const shareOf = (scalar) => Scalar.decode(fromBase64Url(scalar));

/** RFC 6962's recursive definition, which shares nothing with the vault's frontier. */
export function treeRoot(leaves) {
  if (leaves.length === 1) return leaves[0];
  const split = 2 ** Math.ceil(Math.log2(leaves.length) - 1);
  return sha256(concatBytes(Uint8Array.of(1), treeRoot(leaves.slice(0, split)), treeRoot(leaves.slice(split))));
}

class Refused extends Error {}

/**
 * A log for one account that verifies nothing, so that tests can make it cheat with its own signing key: edit `data`, or set
 * `tamper[route]` to rewrite an answer. What a real log refuses is tested in Java.
 */
export class PliableLog {
  secret = Scalar.random(random);
  key = G1.generator.pow(this.secret);
  account = random(16);
  time = 1_800_000_000;
  /** In bytes, as at a real log. */
  maxChange = 262_144;
  tamper = {};
  traffic = [];
  data = null;
  /** Those of one-time codes, by id. No backup has them. */
  preparations = new Map();

  /** The same log, with data and traffic of its own from here on. */
  clone() {
    const { secret, key, account, time } = this;
    const copied = { traffic: [...this.traffic], data: this.backup(), preparations: new Map(this.preparations) };
    return Object.assign(new PliableLog(), { secret, key, account, time, ...copied });
  }

  async fetch(url, { method, body = new Uint8Array(), headers }) {
    const { pathname, search, searchParams } = new URL(url);
    const route = `${method} ${pathname.slice(3)}`;
    this.traffic.push({ route, body });
    const claim = fromBase64Url(headers.authorization?.split(" ")[1] ?? "").slice(0, 57);
    const id = digest("cloakroom/v1/log/request", this.key.encode(), claim, method, pathname + search, sha256(body));
    const call = { id, device: toBase64Url(claim.slice(17, 33)), from: Number(searchParams.get("from")) };
    try {
      if (claim.length > 0 && !["POST /account", "POST /devices"].includes(route)) this.admit(call.device, route);
      const input = headers["content-type"] === "application/json" ? JSON.parse(fromUtf8(body)) : body;
      this.requireOwnLogin(input.idToken ?? input.login?.idToken);
      const honest = await this.routes[route](input, call);
      const answer = this.tamper[route] ? await this.tamper[route](honest, input) : honest;
      if (answer instanceof Uint8Array) return new Response(answer);
      return new Response(
        JSON.stringify(answer, (_, value) => (value instanceof Uint8Array ? toBase64Url(value) : value)),
      );
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      return Response.json({ type: `urn:cloakroom:log:${error.message}`, detail: error.message }, { status: 400 });
    }
  }

  refuse(code) {
    throw new Refused(code);
  }

  requireOwnLogin(idToken) {
    const nonce = idToken && JSON.parse(fromUtf8(fromBase64Url(idToken.split(".")[1]))).nonce;
    if (nonce && nonce.split(".")[1] !== toBase64Url(this.key.encode())) this.refuse("login-needed");
  }

  admit(id, route) {
    const { state } = this.device(id) ?? this.refuse("bad-signature");
    if (state === "revoked") this.refuse(state);
    if (state === "suspended" && !["GET /account", "POST /devices/confirmation"].includes(route)) this.refuse(state);
  }

  device(id) {
    return this.data?.devices.find((device) => device.id === id);
  }

  backup() {
    return structuredClone(this.data);
  }

  restore(backup) {
    this.data = { ...structuredClone(backup), batches: [], lots: {}, handover: null };
    this.preparations.clear();
    for (const device of this.data.devices) if (device.state === "active") device.state = "suspended";
    this.record(14, { id: random(32), device: toBase64Url(new Uint8Array(16)) }, u64(this.time));
  }

  record(kind, call, detail = new Uint8Array()) {
    const content = Writer.versioned().u8(kind).raw(fromBase64Url(call.device)).raw(call.id).text("192.0.2.1");
    this.data.records.push({ time: this.time, content: content.u32(this.data.epoch).blob(detail).bytes() });
  }

  head(secret = this.secret) {
    const { records } = this.data;
    const root = treeRoot(records.map(({ time, content }) => leafOf(time, sha256(content))));
    const parts = [u64(records.length), root, u64(this.headTime ?? records.at(-1).time)];
    return concatBytes(...parts, sign(secret, this.key, "cloakroom/v1/log/head", [this.account, ...parts], random));
  }

  view(call) {
    const { epoch, pins, changes, devices, batches, deletesAt, handover, limits } = this.data;
    const owned = batches.filter(({ device, remaining }) => device && remaining > 0);
    return {
      ...{
        epoch,
        ...pins,
        deletesAt,
        handover,
        journalLength: changes.length,
        head: this.head(),
        limits,
        hardwareKeys: [],
      },
      preparations: [...this.preparations].flatMap(([id, { device, step }]) =>
        device === call.device && step === 4 ? id : [],
      ),
      envelope: this.device(call.device).envelope,
      devices: devices.map(({ id, state, addedAt }) => ({ id, state, addedAt })),
      batches: owned.map(({ shares, spent, ...batch }) => batch),
    };
  }

  step(kind, call, detail) {
    this.record(kind, call, detail);
    return this.view(call);
  }

  addBatch({ id, shares, joint }, device, usableAt) {
    const size = fromBase64Url(shares).length / (joint ? JOINT_PRESIGNATURE_LENGTH : PRESIGNATURE_LENGTH);
    this.data.batches.push({
      id,
      shares,
      joint,
      device,
      spare: device === null,
      size,
      remaining: size,
      spent: [],
      usableAt,
    });
  }

  powers(label, bases, k = shareOf(this.data.k)) {
    const relations = [G1.generator, ...bases].map((base) => ({
      target: base.pow(k),
      terms: [{ base, witness: "k" }],
    }));
    const proof = prove(
      { label: `cloakroom/v1/password-${label}`, context: [], relations },
      new Map([["k", k]]),
      random,
    );
    return concatBytes(...relations.slice(1).map(({ target }) => target.encode()), proof);
  }

  draw(ids, k) {
    return { drawn: concatBytes(...ids, this.powers("draw", ids.map(pointOf), k)) };
  }

  requireCurrent(epoch, position = this.data.changes.length) {
    if (epoch !== this.data.epoch || position !== this.data.changes.length) this.refuse("stale");
  }

  requireFitting(sealed) {
    if ((typeof sealed === "string" ? fromBase64Url(sealed) : sealed).length > this.maxChange) this.refuse("too-large");
  }

  listOf(call, listDigest) {
    const list = new IdList(this.data.lists[call.device] ?? this.refuse("unknown-list"));
    return toBase64Url(list.digest) === listDigest ? list : this.refuse("unknown-list");
  }

  routes = {
    ...seatRoutes(this),
    ...codeRoutes(this),
    ...passkeyRoutes(this),
    ...safeguardRoutes(this),
    "GET /log": () => ({
      key: this.key.encode(),
      issuer: "https://id.example/realms/demo",
      clientId: "cloakroom-vault",
      objectionSeconds: DAY,
    }),
    "POST /lookup": () => ({
      account: this.account,
      hardwareKeys: [],
      recovery: this.data && { epoch: this.data.epoch, envelope: this.data.recovery.envelope },
    }),
    "POST /account": ({ device, recovery, batch, moreBatches = [], spares, shares }, call) => {
      if (this.data) this.refuse("enrolled");
      const { k, x, codes } = shares
        ? dealtShares(this, shares, call)
        : { k: Scalar.random(random), x: decodeScalar(p256.utils.randomSecretKey()), codes: {} };
      const nothingYet = { changes: [], records: [], batches: [], limits: [], lists: {}, lots: {} };
      this.data = { epoch: 0, k: toBase64Url(k.encode()), x, codes, recovery, ...nothingYet };
      this.data.pins = {
        passwordKey: G1.generator.pow(k).encode(),
        passkeyKey: p256.getPublicKey(encodeScalars(x), false),
      };
      this.data.devices = [{ id: deviceId(device), state: "active", addedAt: this.time }];
      for (const own of [batch, ...moreBatches]) this.addBatch(own, call.device, this.time);
      for (const spare of spares) this.addBatch(spare, null, this.time);
      return this.step(1, call);
    },
    "GET /account": (_, call) => this.view(call),
    "POST /devices": ({ device }, call) => {
      if (this.device(call.device)) this.refuse("exists");
      this.data.devices.push({ id: deviceId(device), state: "active", addedAt: this.time });
      const spares = this.data.batches.filter((batch) => !batch.device);
      for (const spare of spares.filter(({ id }) => id.slice(0, 10) === spares[0].id.slice(0, 10)))
        spare.device = call.device;
      return this.step(6, call);
    },
    "POST /devices/confirmation": (_, call) => {
      this.device(call.device).state = "active";
      return this.step(15, call);
    },
    "POST /epochs": (
      { epoch: ending, position, sealed, keep, recovery, passwordShift, passkeyShift, codeShift },
      call,
    ) => {
      this.requireCurrent(ending, position);
      this.requireFitting(sealed);
      const epoch = ending + 1;
      const { data } = this;
      for (const device of data.devices) device.envelope = keep.find((kept) => kept.device === device.id)?.envelope;
      const revoked = data.devices.filter(({ envelope, state }) => !envelope && state !== "revoked");
      for (const device of revoked) device.state = "revoked";
      data.k = toBase64Url(shareOf(data.k).times(shareOf(passwordShift)).encode());
      data.x -= decodeScalar(fromBase64Url(passkeyShift));
      for (const [id, share] of Object.entries(data.codes))
        data.codes[id] = shiftShare(share, fromBase64Url(id), [fromBase64Url(codeShift)]);
      Object.assign(data, { epoch, recovery, handover: null });
      data.changes.push({ epoch, sealed });
      return this.step(7, call, concatBytes(...revoked.map(({ id }) => fromBase64Url(id))));
    },
    "GET /journal": (_, { from }) => ({ changes: this.data.changes.slice(from, from + 3) }),
    "POST /journal": ({ epoch, position, sealed }, call) => {
      this.requireCurrent(epoch, position);
      this.requireFitting(sealed);
      this.data.changes.push({ epoch, sealed });
      return this.step(5, call, u32(position));
    },
    "POST /passwords/ids": (order, call) => this.draw(idsOf(this, order, call)),
    "PUT /passwords/list": (body, call) => {
      this.data.lists[call.device] = Reader.message(body, (reader) =>
        Array.from({ length: reader.u32() }, () => reader.raw(16)),
      );
      return new Uint8Array();
    },
    "POST /passwords/login": (body, call) => {
      const [epoch, listDigest, record] = Reader.message(body.slice(0, 134), (reader) => [
        reader.u32(),
        reader.raw(32),
        reader.rest().slice(1),
      ]);
      this.requireCurrent(epoch);
      this.listOf(call, toBase64Url(listDigest));
      this.record(2, call, record);
      return Writer.versioned()
        .raw(this.head())
        .raw(this.powers("answer", [G1.decode(record.slice(48))]))
        .bytes();
    },
    "POST /passwords/export": ({ listDigest }, call) => {
      const { points } = this.listOf(call, listDigest);
      this.record(4, call);
      return { head: this.head(), evaluated: this.powers("export", points) };
    },
    "GET /records": (_, { from }) => ({ records: this.data.records.slice(from, from + 4) }),
  };
}

/** Just enough of Keycloak for a login that always succeeds. */
export function issuerAnswer(url, nonce) {
  const issuer = "https://id.example/realms/demo";
  if (url.endsWith("openid-configuration")) {
    return Response.json({ issuer, authorization_endpoint: `${issuer}/auth`, token_endpoint: `${issuer}/token` });
  }
  const now = Math.floor(Date.now() / 1000);
  const parts = [
    { alg: "RS256" },
    { iss: issuer, sub: "adult", aud: "cloakroom-vault", iat: now, exp: now + 60, nonce },
    {},
  ];
  const idToken = parts.map((part) => toBase64Url(toUtf8(JSON.stringify(part)))).join(".");
  return Response.json({ access_token: "unused", token_type: "bearer", id_token: idToken });
}
