import { fromBase64Url, toBase64Url } from "../../src/encoding/bytes";
import { digest } from "../../src/encoding/digest";
import { Reader } from "../../src/encoding/reader";
import { G1 } from "../../src/groups/points";
import { systemRandom } from "../../src/groups/random";
import { Scalar } from "../../src/groups/scalar";
import { TestIssuer } from "./issuer";
import { JWKS, signJwt } from "./keycloak";

const ISSUER = "https://id.example/realms/demo";

/** Gives a `PliableLog` the routes of opting in, and its devices a realm with auditors. It verifies no proof. */
export class AuditedRealm {
  secret = Scalar.random(systemRandom);
  issuer = new TestIssuer();
  isForged = false;
  /** The consent of each ciphertext that the log was sent, taken or not. */
  offered = [];
  /** The `M` of each login that was recorded. */
  keys = [];

  constructor(log, ...devices) {
    const key = toBase64Url(G1.generator.pow(this.secret).encode());
    const auditors = { key, name: "Board", threshold: 2, members: ["Court", "Union"] };
    this.terms = { log: "https://log.example", logKey: toBase64Url(log.key.encode()), auditors };
    this.log = log;
    for (const { ports } of devices) {
      const usual = ports.fetch;
      ports.fetch = async (url, init) => (await this.published(url)) ?? usual(url, init);
    }
    const [view, logIn] = [log.view.bind(log), log.routes["POST /passwords/login"]];
    log.data.labels = {};
    log.view = (call) => ({ ...view(call), consent: log.data.consent });
    Object.assign(log.routes, {
      "POST /auditors": ({ consent }, call) => {
        log.data.consent = consent;
        return log.step(16, call, fromBase64Url(consent));
      },
      "POST /auditors/removal": (_, call) => {
        log.data.consent = undefined;
        return log.step(17, call);
      },
      "POST /passwords/labels": (body) => ({ differing: this.keep(body) }),
      "POST /passwords/login": (body, call) => {
        const audited = body.slice(5 + 161 + 336 * body[37]);
        const consent = audited.length > 0 ? toBase64Url(audited.slice(0, 32)) : undefined;
        if (consent) this.offered.push(consent);
        if (consent !== log.data.consent) log.refuse("terms");
        const isLabelled = (id) => log.data.labels[toBase64Url(id)];
        if (consent && log.data.lists[call.device]?.every(isLabelled) === false) log.refuse("unlabelled");
        const answer = logIn(body, call);
        const point = (at) => G1.decode(audited.slice(at, at + G1.SIZE));
        if (consent) this.keys.push(point(88).over(point(40).pow(this.secret)));
        return answer;
      },
    });
  }

  async published(url) {
    if (url.endsWith("/certs")) return Response.json(this.isForged ? { keys: [] } : JWKS);
    if (!url.endsWith("/.well-known/cloakroom")) return undefined;
    return new Response(await signJwt({ ...this.issuer.claims(ISSUER, this.log.time), audit: this.terms }));
  }

  keep(upload) {
    const { labels } = this.log.data;
    const entries = Reader.message(upload, (reader) =>
      Array.from({ length: reader.u32() }, () => [toBase64Url(reader.raw(16)), reader.raw(556)]),
    );
    for (const [id, label] of entries) labels[id] ??= label;
    return entries.filter(([id, label]) => toBase64Url(labels[id]) !== toBase64Url(label)).map(([id]) => id);
  }

  openedSites() {
    return Promise.all(
      this.keys.map(async (point) => {
        const keyed = (purpose) => digest(`cloakroom/v1/audit/password-${purpose}`, point.encode());
        const tag = toBase64Url(keyed("tag").slice(0, 16));
        const label = Object.values(this.log.data.labels).find((one) => toBase64Url(one.slice(0, 16)) === tag);
        const key = await crypto.subtle.importKey("raw", keyed("key"), "AES-GCM", false, ["decrypt"]);
        const text = await crypto.subtle.decrypt({ name: "AES-GCM", iv: label.slice(16, 28) }, key, label.slice(28));
        return Reader.whole(new Uint8Array(text), (reader) => [reader.text(), reader.rest()])[0];
      }),
    );
  }
}
