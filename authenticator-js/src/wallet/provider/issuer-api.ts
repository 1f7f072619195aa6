import type { Pin } from "../../credential/backup";
import { type Metadata, verifyMetadata } from "../../credential/metadata";
import { type Bytes, VERSION } from "../../encoding/bytes";
import { JsonFields } from "../../encoding/json";
import { plainText } from "../../encoding/plain-text";
import { G1 } from "../../groups/points";
import { Scalar } from "../../groups/scalar";
import { type Cause, Failure } from "../failure";
import { jsonOf, type Send } from "./http";

const CAUSE_BY_STATUS: Record<number, Cause> = { 401: "loginFailed", 404: "notEnabled", 429: "rateLimited" };
const CAUSE_BY_CODE = new Map<string | undefined, Cause>([
  ["impersonated", "impersonated"],
  ["login_required", "loginNotFresh"],
  ["too_many_devices", "tooManyDevices"],
  ["replacement_limited", "replacementLimited"],
  ["no_pairing", "pairingEnded"],
  ["pairing_conflict", "pairingEnded"],
]);
/** Far more than Keycloak allows. */
const MOST_DEVICES = 1000;
/** The end of the year 9999, so that any time can be shown as a date. */
export const LATEST_TIME = 253_402_300_799;

/** An error response. `code` is the `error` of docs/protocol/issuance.md, if the body has one. */
export class Refusal extends Failure {
  override readonly name = "Refusal";

  constructor(
    readonly status: number,
    readonly code: string | undefined,
  ) {
    super(CAUSE_BY_CODE.get(code) ?? CAUSE_BY_STATUS[status] ?? "refused");
  }
}

export function isRefusal(error: unknown, code: string): boolean {
  return error instanceof Refusal && error.code === code;
}

export interface Device {
  readonly id: string;
  readonly name: string;
  readonly added: number;
  readonly renewed: number;
}

export type IssuingRoute = "credentials" | "secret";

export interface HolderRecord {
  readonly accountName: string;
  readonly holderId: Scalar;
  readonly pin?: Pin;
  /** Whether this login may add a device or replace the secret. */
  readonly fresh: boolean;
  readonly devices: readonly Device[];
  /** When the secret may next be replaced, or 0 if it may be now. */
  readonly replaceableAt: number;
}

/** The Cloakroom routes of one realm. */
export class IssuerApi {
  constructor(
    readonly issuer: string,
    private readonly send: Send,
  ) {}

  async metadata(now: number): Promise<Metadata> {
    const [jwt, jwks] = await Promise.all([
      this.call("/.well-known/cloakroom").then((response) => response.text()),
      this.call("/protocol/openid-connect/certs").then(jsonOf),
    ]);
    return verifyMetadata(jwt, jwks, this.issuer, now);
  }

  async holder(accessToken: string): Promise<HolderRecord> {
    const headers = { Authorization: `Bearer ${accessToken}` };
    const json = JsonFields.versioned(await jsonOf(await this.call("/cloakroom/holder", { method: "POST", headers })));
    return {
      accountName: plainText(json.text("account")),
      holderId: Scalar.decode(json.bytes("holder")),
      pin: json.has("anchor") ? { anchor: G1.decode(json.bytes("anchor")), backup: json.bytes("backup") } : undefined,
      fresh: json.flag("fresh"),
      devices: json.objects("devices", 0, MOST_DEVICES).map((device) => ({
        id: device.text("id"),
        name: device.text("name"),
        added: device.integer("added", 0, LATEST_TIME),
        renewed: device.integer("renewed", 0, LATEST_TIME),
      })),
      replaceableAt: json.integer("replaceableAt", 0, LATEST_TIME),
    };
  }

  /** The route `secret` also replaces the pinned secret with the request's. */
  async issue(accessToken: string, body: Bytes, route: IssuingRoute = "credentials"): Promise<Bytes> {
    const headers = { Authorization: `Bearer ${accessToken}`, "Content-Type": "application/octet-stream" };
    const response = await this.call(`/cloakroom/${route}`, { method: "POST", headers, body });
    return new Uint8Array(await response.arrayBuffer());
  }

  postJson(accessToken: string, route: string, fields: object): Promise<Response> {
    const headers = { Authorization: `Bearer ${accessToken}`, "Content-Type": "application/json" };
    const body = JSON.stringify({ version: VERSION, ...fields });
    return this.call(`/cloakroom/${route}`, { method: "POST", headers, body });
  }

  private async call(path: string, init?: RequestInit): Promise<Response> {
    const response = await this.send(this.issuer + path, init);
    if (response.ok) return response;
    // A proxy in front of Keycloak answers with HTML.
    const code = await response
      .json()
      .then((body) => new JsonFields(body).text("error"))
      .catch(() => undefined);
    throw new Refusal(response.status, code);
  }
}
