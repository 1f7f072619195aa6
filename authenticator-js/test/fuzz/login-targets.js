// A log's answers to a login or a deposit. Each request is made once, from a seed, and then given many answers.
import { concatBytes } from "@noble/hashes/utils.js";
import { expect } from "vitest";
import audit from "../../../vectors/audit.json";
import passkeys from "../../../vectors/passkeys.json";
import passwords from "../../../vectors/passwords.json";
import { startDeposit } from "../../src/audit/deposit";
import { fromBase64Url, toUtf8 } from "../../src/encoding/bytes";
import { G1 } from "../../src/groups/points";
import { Scalar } from "../../src/groups/scalar";
import { get, PROBLEM_PREFIX, Refusal, send } from "../../src/log/transport";
import { shiftFrom, shiftShare } from "../../src/passkeys/keys";
import { startPasskeyLogin } from "../../src/passkeys/login";
import { IdList } from "../../src/passwords/ids";
import { startPasswordLogin } from "../../src/passwords/login";
import { decodeRequest } from "../../src/signon/request";
import { startCodeLogin } from "../../src/totp/login";
import { prepare, readPrepared } from "../../src/totp/preparation";
import { splitSecret } from "../../src/totp/secret";
import { Failure } from "../../src/wallet/failure";
import { LogApi } from "../../src/wallet/provider/log-api";
import { credentialUnder } from "../support/audited-credential";
import { answerCodeLogin, beginPreparation, readCodeLogin } from "../support/code-log";
import { seededRandom } from "../support/fixtures";
import * as damage from "./damage";
import { binary } from "./protocol-targets";

/** Whatever answer is accepted must give what the honest one does. */
async function answerTarget(decoders, answer, finish) {
  const honest = await finish(answer);
  return binary(decoders, [answer], async (bytes) => expect(await finish(bytes)).toEqual(honest));
}

function passwordTarget() {
  const [{ size, index, seed, answer }] = passwords.accepted;
  const ids = passwords.entries.slice(0, size).map(({ id }) => fromBase64Url(id));
  const input = {
    list: new IdList(ids),
    id: ids[index],
    archiveSecret: Scalar.decode(fromBase64Url(passwords.archiveSecret)),
    logKey: G1.decode(fromBase64Url(passwords.logKey)),
    context: fromBase64Url(passwords.context),
  };
  const { finish } = startPasswordLogin(input, seededRandom(seed));
  return answerTarget("PasswordLogin.finish", fromBase64Url(answer), (bytes) => finish(bytes).encode());
}

async function passkeyTarget() {
  const [{ index, shiftMaterial, ...login }] = passkeys.logins;
  const input = {
    archiveKey: fromBase64Url(passkeys.archiveKey),
    message: fromBase64Url(login.message),
    share: shiftShare(fromBase64Url(passkeys.siteKey.share), shiftMaterial.map(fromBase64Url).map(shiftFrom)),
    publicKey: fromBase64Url(passkeys.siteKey.publicKey),
    seed: fromBase64Url(passkeys.batch.batchSeed),
    index,
    context: fromBase64Url(login.context),
  };
  const { finish } = await startPasskeyLogin(input, seededRandom(login.seed));
  return answerTarget("PasskeyLogin.finish", fromBase64Url(login.answer), finish);
}

async function codeTargets() {
  const random = seededRandom("code");
  const [context, id] = [random(8), random(16)];
  const shares = splitSecret({ key: random(20), algorithm: "SHA1", period: 30 }, random);
  const log = beginPreparation(1, context, random);
  const prepared = await prepare({ suite: 1, context, exchange: (_, message) => log.next(message) }, random);
  const input = { prepared, list: new IdList([id]), id, share: shares.own, archiveSecret: Scalar.of(5), time: 59 };
  const { request, finish } = startCodeLogin({ ...input, context }, random);
  const answer = await answerCodeLogin(log, readCodeLogin(request), () => shares.log, random);
  // Megabytes of rows follow, in which any bytes will do.
  const [start, rows] = [prepared.slice(0, 8), prepared.subarray(8)];
  return [
    await answerTarget("CodeLogin.finish", answer, finish),
    binary("readPrepared readGarbled", [start], (bytes) => readPrepared(concatBytes(bytes, rows))),
  ];
}

async function depositTarget() {
  const [vector] = audit.signOns;
  const site = { ...decodeRequest(fromBase64Url(vector.request)), time: audit.now };
  const { finish } = await startDeposit(await credentialUnder(vector.audit), site, seededRandom(vector.seed));
  // The head that follows is for `decodeTrailHead`.
  return answerTarget("PendingDeposit.finish", fromBase64Url(vector.answer), (bytes) => finish(bytes).receipt.bytes);
}

function refusalTarget() {
  const problems = ["clock", "rate"].map((code) => ({ type: PROBLEM_PREFIX + code, detail: "No.", time: 1 }));
  async function read(body) {
    const refuse = async () => new Response(body, { status: 400 });
    await expect(send(refuse, "", get(""))).rejects.toBeInstanceOf(Refusal);
    const outcome = await new LogApi(refuse).post("", "deposits", new Uint8Array()).catch((error) => error);
    if (!(outcome instanceof Failure)) expect(outcome).toEqual({ logTime: expect.any(Number) });
  }
  const seeds = problems.map((problem) => toUtf8(JSON.stringify(problem)));
  return { decoders: "send LogApi.post (refusals)", seeds, inputs: damage.jsonBytes(...problems), read, refusal: null };
}

export const LOGIN_TARGETS = [
  await passwordTarget(),
  await passkeyTarget(),
  ...(await codeTargets()),
  await depositTarget(),
  refusalTarget(),
];
