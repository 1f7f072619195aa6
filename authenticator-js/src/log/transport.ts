import { concatBytes } from "@noble/hashes/utils.js";
import { type Bytes, fromUtf8, Malformed, toBase64Url, toUtf8 } from "../encoding/bytes";
import { JsonFields } from "../encoding/json";

const TIMEOUT_MILLIS = 60_000;
const MAX_ANSWER_BYTES = 8 << 20;
export const PROBLEM_PREFIX = "urn:cloakroom:log:";

export interface LogRequest {
  readonly method: "GET" | "POST" | "PUT";
  readonly path: string;
  readonly body?: { readonly type: string; readonly bytes: Bytes };
  readonly maxAnswerBytes?: number;
}

/** The log said no. `code` is from docs/protocol/log.md, or "unavailable" when nothing that speaks for the log answered. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly code: string,
    detail: string,
    options?: ErrorOptions,
  ) {
    super(detail, options);
  }
}

export function isRefusal(error: unknown, ...codes: string[]): boolean {
  return error instanceof Refusal && codes.includes(error.code);
}

export function get(route: string): LogRequest {
  return { method: "GET", path: `/v1${route}` };
}

/** Bytes anywhere in `value` become base64url. */
export function json(route: string, value: object, method: "POST" | "PUT" = "POST"): LogRequest {
  const text = JSON.stringify(value, (_, field) => (field instanceof Uint8Array ? toBase64Url(field) : field));
  return { method, path: `/v1${route}`, body: { type: "application/json", bytes: toUtf8(text) } };
}

export function binary(route: string, bytes: Bytes, method: "POST" | "PUT" = "POST"): LogRequest {
  return { method, path: `/v1${route}`, body: { type: "application/octet-stream", bytes } };
}

export async function send(
  fetcher: typeof fetch,
  url: string,
  request: LogRequest,
  authorization?: string,
  cancelled?: AbortSignal,
): Promise<Bytes> {
  const timeout = AbortSignal.timeout(TIMEOUT_MILLIS);
  let response: Response;
  let answer: Bytes;
  try {
    response = await fetcher(url + request.path, {
      method: request.method,
      headers: { ...(request.body && { "content-type": request.body.type }), ...(authorization && { authorization }) },
      body: request.body?.bytes,
      credentials: "omit",
      referrerPolicy: "no-referrer",
      redirect: "error",
      signal: cancelled ? AbortSignal.any([timeout, cancelled]) : timeout,
    });
    answer = await bodyOf(response, request.maxAnswerBytes);
  } catch (cause) {
    throw new Refusal("unavailable", `No answer from ${url}${reasonOf(cause)}.`, { cause });
  }
  if (!response.ok) throw refusalOf(url, response.status, answer);
  return answer;
}

export function fieldsOf(answer: Bytes): JsonFields {
  try {
    return new JsonFields(JSON.parse(fromUtf8(answer)));
  } catch (cause) {
    throw new Malformed("The answer is not a JSON object", { cause });
  }
}

export async function bodyOf(response: Response, maxBytes = MAX_ANSWER_BYTES): Promise<Bytes> {
  const chunks: Uint8Array[] = [];
  const reader = response.body?.getReader();
  let length = 0;
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    length += read.value.length;
    if (length > maxBytes) {
      await reader?.cancel();
      throw new Error("the answer is too large");
    }
    chunks.push(read.value);
  }
  return concatBytes(...chunks);
}

function refusalOf(url: string, status: number, answer: Bytes): Refusal {
  try {
    const problem = fieldsOf(answer);
    const type = problem.text("type");
    if (!type.startsWith(PROBLEM_PREFIX)) throw new Malformed("Not one of the log's problems");
    return new Refusal(type.slice(PROBLEM_PREFIX.length), problem.text("detail").slice(0, 400));
  } catch (cause) {
    return new Refusal("unavailable", `${url} answered with status ${status}, and not as a log does.`, { cause });
  }
}

/** Node keeps the reason, such as a certificate that it does not trust, one level down. */
function reasonOf(error: unknown): string {
  const reason = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  return reason instanceof Error && reason.message ? ` (${reason.message})` : "";
}
