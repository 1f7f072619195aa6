import { NOT_ALLOWED, type Options, type Outcome, TO_BRIDGE, TO_PAGE } from "./messages";
import { credentialOf } from "./page-credential";
import { createOptionsOf, getOptionsOf } from "./page-options";

const TIMEOUT_MILLIS = { least: 10_000, usual: 300_000, most: 600_000 };

const ERRORS = {
  NotAllowedError: "The operation either timed out or was not allowed.",
  InvalidStateError: "The authenticator already holds one of the excluded credentials.",
};

interface Call {
  readonly signal?: AbortSignal;
  readonly publicKey?: { readonly timeout?: number; readonly extensions?: { readonly credProps?: boolean } };
}

/**
 * Puts the vault in front of the browser's own authenticator. This runs in the page's world, where the page can change or
 * imitate all of it, so nothing here is a security check.
 */
export function wrapCredentials(container: CredentialsContainer, bridge: EventTarget): void {
  let pending = false;
  let calls = 0;

  function ask(options: Options, { signal, publicKey }: Call): Promise<Outcome> {
    const call = ++calls;
    const send = (message: object) =>
      bridge.dispatchEvent(new CustomEvent(TO_BRIDGE, { detail: JSON.stringify({ version: 1, call, ...message }) }));
    return new Promise((resolve, reject) => {
      const ended = new AbortController();
      const giveUp = (settle: () => void) => () => {
        ended.abort();
        send({ cancel: true });
        settle();
      };
      const { least, usual, most } = TIMEOUT_MILLIS;
      const timeout = Math.min(Math.max(Number(publicKey?.timeout) || usual, least), most);
      const timer = setTimeout(
        giveUp(() => resolve(NOT_ALLOWED)),
        timeout,
      );
      pending = true;
      ended.signal.onabort = () => {
        pending = false;
        clearTimeout(timer);
      };
      signal?.addEventListener(
        "abort",
        giveUp(() => reject(signal.reason)),
        { signal: ended.signal },
      );
      const receive = (event: Event) => {
        const answer = JSON.parse((event as CustomEvent<string>).detail);
        if (answer.call !== call) return;
        ended.abort();
        resolve(answer.outcome);
      };
      bridge.addEventListener(TO_PAGE, receive, { signal: ended.signal });
      send({ options });
    });
  }

  function wrap<T extends Call>(
    native: (call?: T) => Promise<Credential | null>,
    read: (call?: T) => Options | undefined,
  ) {
    async function serve(options: Options, call: T) {
      call.signal?.throwIfAborted();
      if (pending) throw new DOMException("A request is already pending.", "OperationError");
      const outcome = await ask(options, call);
      if (outcome.kind === "browser") return native(call);
      if (outcome.kind === "error") throw new DOMException(ERRORS[outcome.name], outcome.name);
      const wantsProperties = outcome.kind === "created" && call.publicKey?.extensions?.credProps;
      return credentialOf(outcome, wantsProperties ? { credProps: { rk: true } } : {});
    }
    return (call?: T) => {
      let options: Options | undefined;
      try {
        options = read(call);
      } catch {
        // The browser has the right TypeError for a malformed request.
      }
      return options && call ? serve(options, call) : native(call);
    };
  }

  container.create = wrap(container.create.bind(container), createOptionsOf);
  container.get = wrap(container.get.bind(container), getOptionsOf);
}

/** Sites offer passkeys only where they hear of a platform authenticator, and the machine may have none but the vault. */
export function announceAuthenticator(api: typeof PublicKeyCredential): void {
  const capabilities = api.getClientCapabilities.bind(api);
  api.isUserVerifyingPlatformAuthenticatorAvailable = async () => true;
  api.getClientCapabilities = async () => ({
    ...(await capabilities()),
    passkeyPlatformAuthenticator: true,
    userVerifyingPlatformAuthenticator: true,
  });
}
