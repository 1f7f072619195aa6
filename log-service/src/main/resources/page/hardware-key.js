// Runs one WebAuthn ceremony for a vault, and sends its result back. See docs/protocol/log.md.

const ALGORITHMS = [-7, -8, -257]; // ES256, EdDSA, RS256
const TIMEOUT_MS = 120_000;
// The log fills in the ids from its settings.
const EXTENSION_HOSTS = "{{extensions}}".split(",").map((id) => `${id}.chromiumapp.org`);

const MODES = new Map([
  [
    "get",
    {
      title: "Confirm with your hardware key",
      purpose: "Your vault asks for a sensitive step. Go on only if you have just started it.",
      run: confirmWithKey,
    },
  ],
  [
    "create",
    {
      title: "Add a hardware key",
      purpose: "From now on, steps such as adding or revoking a device will need this key. Keep it safe, and add a spare.",
      run: createKey,
    },
  ],
]);

const element = (selector) => document.querySelector(selector);

function decode(text) {
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
}

function encode(bytes) {
  const binary = Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Only a program on this computer, or the vault's extension, can receive anything at these addresses. */
function isVault({ protocol, hostname }) {
  return (
    (protocol === "http:" && hostname === "127.0.0.1") ||
    (protocol === "https:" && EXTENSION_HOSTS.includes(hostname))
  );
}

/** Returns nothing unless the fragment is a vault's request. */
function readRequest() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  try {
    const request = {
      mode: MODES.get(fragment.get("mode")),
      challenge: decode(fragment.get("challenge")),
      account: decode(fragment.get("account")),
      keys: (fragment.get("keys") ?? "")
        .split(",")
        .filter(Boolean)
        .map((id) => ({ type: "public-key", id: decode(id) })),
      state: fragment.get("state") ?? "",
      back: new URL(fragment.get("return")),
    };
    return request.mode && isVault(request.back) ? request : undefined;
  } catch {
    return undefined;
  }
}

async function confirmWithKey({ challenge, keys }, signal) {
  const { rawId, response } = await navigator.credentials.get({
    signal,
    publicKey: { challenge, allowCredentials: keys, userVerification: "discouraged", timeout: TIMEOUT_MS },
  });
  return {
    id: encode(rawId),
    authenticatorData: encode(response.authenticatorData),
    clientDataJSON: encode(response.clientDataJSON),
    signature: encode(response.signature),
  };
}

async function createKey({ challenge, account, keys }, signal) {
  const { response } = await navigator.credentials.create({
    signal,
    publicKey: {
      challenge,
      rp: { name: "Cloakroom login log" },
      user: { id: account, name: "Cloakroom vault", displayName: "Cloakroom vault" },
      pubKeyCredParams: ALGORITHMS.map((alg) => ({ type: "public-key", alg })),
      excludeCredentials: keys,
      authenticatorSelection: { residentKey: "discouraged", userVerification: "discouraged" },
      timeout: TIMEOUT_MS,
    },
  });
  return { attestationObject: encode(response.attestationObject), clientDataJSON: encode(response.clientDataJSON) };
}

function show(kind, message) {
  Object.assign(element("#status"), { className: `notice ${kind}`, textContent: message });
}

function goBack({ back, state }, name, value) {
  back.searchParams.set("state", state);
  back.searchParams.set(name, value);
  location.replace(back);
}

function explain(error) {
  switch (error.name) {
    case "InvalidStateError":
      return "Your account has this key already. Use another one.";
    case "SecurityError":
      return "Hardware keys do not work at this address. The log needs a host name, and HTTPS unless that is localhost.";
    default:
      return "No key answered, or it is not one of your account's.";
  }
}

async function attempt(request, signal) {
  element("#retry").hidden = true;
  element("h1").focus();
  show("", "Insert your key and touch it.");
  try {
    const result = await request.mode.run(request, signal);
    goBack(request, "result", encode(new TextEncoder().encode(JSON.stringify(result))));
  } catch (error) {
    show("warning", explain(error));
    element("#retry").hidden = false;
    element("#retry").focus();
  }
}

const request = readRequest();
addEventListener("hashchange", () => location.reload());
if (request) {
  const cancelled = new AbortController();
  element("h1").textContent = request.mode.title;
  element("#purpose").textContent = request.mode.purpose;
  element("#controls").hidden = false;
  element("#cancel").addEventListener("click", () => {
    cancelled.abort();
    goBack(request, "error", "cancelled");
  });
  element("form").addEventListener("submit", (event) => {
    event.preventDefault();
    void attempt(request, cancelled.signal);
  });
  void attempt(request, cancelled.signal);
} else {
  element("#purpose").textContent = "Your vault opens this page when it needs your hardware key.";
  show("danger", "This link is not from a vault, so nothing was done. You can close the page.");
}
