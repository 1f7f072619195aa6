import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import {
  generateAuthenticationOptions,
  generateRegistrationOptions,
  verifyAuthenticationResponse,
  verifyRegistrationResponse,
} from "@simplewebauthn/server";

// The same pages answer under every host name, so one server also plays a look-alike site. Passkeys are for ORIGIN alone.
const { origin: expectedOrigin, hostname: rpID, port } = new URL(process.env.ORIGIN);
const passwords = new Map();
const passkeys = new Map();
/** By challenge: who asked for it. */
const challenges = new Map();

const FILES = {
  "/": "public/index.html",
  "/site.js": "public/site.js",
  "/traps": "public/traps.html",
  "/react.js": "node_modules/react/umd/react.production.min.js",
  "/react-dom.js": "node_modules/react-dom/umd/react-dom.production.min.js",
};

function remember(options, username) {
  challenges.set(options.challenge, username);
  return options;
}

function expectations(response) {
  const { challenge } = JSON.parse(Buffer.from(response.response.clientDataJSON, "base64url"));
  const username = challenges.get(challenge);
  if (!challenges.delete(challenge)) throw new Error("Unknown challenge");
  const expected = { expectedChallenge: challenge, expectedOrigin, expectedRPID: rpID, requireUserVerification: false };
  return [{ response, ...expected }, username];
}

const ROUTES = {
  "/sign-up": ({ username, password }) => {
    passwords.set(username, password);
    return `Signed up ${username} with ${password}`;
  },
  "/log-in": ({ username, password }) =>
    passwords.get(username) === password ? `Welcome, ${username}` : "Wrong password",
  "/registration/options": async ({ username }) => {
    const excludeCredentials = [...passkeys.values()]
      .filter((one) => one.username === username)
      .map(({ id }) => ({ id }));
    return remember(
      await generateRegistrationOptions({ rpName: "Test", rpID, userName: username, excludeCredentials }),
      username,
    );
  },
  "/registration": async (response) => {
    const [expected, username] = expectations(response);
    const { verified, registrationInfo } = await verifyRegistrationResponse(expected);
    if (!verified) return "Not verified";
    passkeys.set(response.id, { ...registrationInfo.credential, username });
    return `Registered ${username}`;
  },
  "/authentication/options": async ({ userVerification }) =>
    remember(await generateAuthenticationOptions({ rpID, userVerification })),
  "/authentication": async (response) => {
    const credential = passkeys.get(response.id);
    const { verified, authenticationInfo } = await verifyAuthenticationResponse({
      ...expectations(response)[0],
      credential,
    });
    return verified
      ? `Welcome, ${credential.username} (${authenticationInfo.userVerified ? "verified" : "present"})`
      : "Not verified";
  },
};

createServer(async (request, response) => {
  const { pathname } = new URL(request.url, expectedOrigin);
  const send = (status, type, body) =>
    response.writeHead(status, { "Content-Type": `${type}; charset=utf-8` }).end(body);
  try {
    if (ROUTES[pathname]) send(200, "application/json", JSON.stringify(await ROUTES[pathname](await json(request))));
    else if (!FILES[pathname]) send(404, "text/plain", "Not found");
    else
      send(
        200,
        pathname.endsWith(".js") ? "text/javascript" : "text/html",
        await readFile(new URL(FILES[pathname], import.meta.url)),
      );
  } catch (error) {
    send(400, "application/json", JSON.stringify(error.message));
  }
}).listen(Number(port), "127.0.0.1");
