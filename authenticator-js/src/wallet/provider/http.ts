import { Malformed } from "../../encoding/bytes";
import { Failure } from "../failure";

const TIMEOUT_MILLIS = 30_000;

export type Send = (url: string, init?: RequestInit) => Promise<Response>;

/** Sends without cookies or referrer, and follows no redirect. */
export function bare(send: Send): Send {
  return (url, init) =>
    send(url, {
      ...init,
      credentials: "omit",
      referrerPolicy: "no-referrer",
      cache: "no-store",
      redirect: "error",
      signal: init?.signal ?? AbortSignal.timeout(TIMEOUT_MILLIS),
    });
}

/** As `bare`, but a network fault or a server error is the failure `unreachable`. */
export function anonymous(send: Send): Send {
  return async (url, init) => {
    try {
      const response = await bare(send)(url, init);
      if (response.status >= 500) throw new Error(`Status ${response.status}`);
      return response;
    } catch (cause) {
      throw new Failure("unreachable", { cause });
    }
  };
}

export async function jsonOf(response: Response): Promise<unknown> {
  try {
    return await response.json();
  } catch (cause) {
    throw new Malformed("The body is not JSON", { cause });
  }
}
