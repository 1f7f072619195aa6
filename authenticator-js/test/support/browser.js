import "fake-indexeddb/auto";
import { randomUUID } from "node:crypto";
import { formatRecoveryKey } from "../../src/credential/recovery-key";
import { toBase64Url } from "../../src/encoding/bytes";
import { G2 } from "../../src/groups/points";
import { systemRandom } from "../../src/groups/random";
import { decodeRequest } from "../../src/signon/request";
import { runWallet } from "../../src/wallet/flows/wallet";
import { anonymous, bare } from "../../src/wallet/provider/http";
import { IssuerApi } from "../../src/wallet/provider/issuer-api";
import { LogApi } from "../../src/wallet/provider/log-api";
import { Login } from "../../src/wallet/provider/login";
import { SeatApi } from "../../src/wallet/provider/seat-api";
import { SiteLists } from "../../src/wallet/provider/site-lists";
import { TabState } from "../../src/wallet/storage/tab-state";
import { WalletStore } from "../../src/wallet/storage/wallet-store";
import { FakeBackground } from "./background";
import { encodeRequest } from "./fixtures";
import { FakeHandover, FakePasskeys } from "./lock";
import { verifyShowing } from "./verifier";

export const WALLET_URL = "https://id.example/resources/cloakroom-wallet/test/";

/** As an answer: the user does nothing, and the visit ends on this screen. */
export const STOP = Symbol("stop");
export const never = () => new Promise(() => {});

const AGREEABLE_USER = {
  needsLogin: () => ({ choice: "continue", strict: false }),
  saveRecoveryKey: () => undefined,
  consent: () => ({ action: "share", chosen: [] }),
  unlock: () => "continue",
  lockSetup: () => "continue",
  seatConsent: () => ({ action: "logIn", ahead: false }),
  cannotSatisfy: () => ({ action: "decline" }),
};

const DEVICE_SCREENS = ["restore", "deviceStep", "enterCode", "devices", "replaceSecret"];
const SEAT_SCREENS = ["seatNotEntitled", "seatInUse", "seat", "transitConsent", "transitPass"];

/** One browser profile, with a scripted user in place of the page. */
export class FakeBrowser {
  clockError = 0;
  savedKeys = [];
  /** What sites serve as their revocation lists, and what the wallet has asked them. */
  siteLists = undefined;
  siteRequests = [];
  persistenceAsked = false;
  passkeys = new FakePasskeys();
  handover = new FakeHandover();
  background = new FakeBackground(() => this.keycloak.now++);
  /** The `FakeService` that answers the seat routes. */
  service = undefined;
  /** The `FakeTrailLog` of an audited realm. */
  log = undefined;
  blocksWindows = false;
  windows = [];

  static async open(keycloak) {
    const profile = randomUUID();
    return Object.assign(new FakeBrowser(), { keycloak, profile, store: await WalletStore.open(profile) });
  }

  /** Forgets what only a page's memory held, as loading a page does. */
  async reload() {
    this.store = await WalletStore.open(this.profile);
    return this.store;
  }

  now = () => this.keycloak.now + this.clockError;

  /** Arrives from a site. The result has the verified `subject` and `claims` if a showing was sent. */
  async signOn(user = {}, overrides = {}) {
    const { id, schema } = this.keycloak.issuer.key;
    const bytes = encodeRequest({ realm: schema.realm, keyIds: [id], ...overrides });
    const visit = await this.visit(user, toBase64Url(bytes));
    const shown = visit.response?.[33] === 1;
    return {
      ...visit,
      ...(shown &&
        verifyShowing(
          this.keycloak.issuer.key,
          decodeRequest(bytes),
          visit.response,
          G2.generator.pow(this.keycloak.issuer.alpha),
        )),
    };
  }

  /** Opens a tab and follows it until it posts to a site or the user stops. `user` has an answer by screen. */
  visit(user = {}, request = undefined, { invitation, session = new Map() } = {}) {
    const tab = new TabState({ getItem: (key) => session.get(key), setItem: (k, v) => session.set(k, v) }, WALLET_URL);
    if (request !== undefined) tab.keepRequest(request, this.now());
    if (invitation !== undefined) tab.keepInvitation(invitation, this.now());
    const visit = { screens: [], views: {}, logins: [], session };

    return new Promise((resolve, reject) => {
      const stop = () => {
        resolve(Object.assign(visit, { closed: true }));
        return never();
      };
      /** Comes before anything that others could notice. A closed tab does nothing more. */
      const step = (name) => (visit.closed || user.beforeStep?.(name) === STOP ? stop() : undefined);
      const send = anonymous(async (url, init) => {
        await step(url.split("/").at(-1));
        return this.keycloak.fetch(url, init);
      });
      const ui = {
        offerToPasswordManager: ({ secret }) => this.savedKeys.push(formatRecoveryKey(secret.recoveryKey)),
        askToKeepStorage: () => Object.assign(this, { persistenceAsked: true }),
        readingHistory: () => undefined,
        openServiceWindow: () => this.openWindow(),
        postToSite: async (origin, response) => resolve(Object.assign(visit, { origin, response })),
        goToLogin: async (url) => {
          visit.logins.push(Object.fromEntries(new URL(url).searchParams));
          if (visit.logins.length > 4) return reject(new Error("Redirect loop"));
          const callback = this.keycloak.authorize(url);
          await user.onCallback?.(callback);
          if (env.store.lock.isOn) env.store = await this.reload();
          runWallet(env, callback).catch(reject);
        },
      };
      for (const screen of [
        ...Object.keys(AGREEABLE_USER),
        ...DEVICE_SCREENS,
        ...SEAT_SCREENS,
        "strictBlocked",
        "plainOidc",
        "home",
        "history",
        "error",
      ]) {
        ui[screen] = async (view) => {
          await step(view.step ?? screen);
          visit.screens.push(screen);
          visit.views[screen] = view;
          const answer = await (user[screen] ?? AGREEABLE_USER[screen] ?? (() => STOP))(view, visit);
          return answer === STOP ? stop() : answer;
        };
      }
      const env = {
        ui,
        tab,
        store: withStepBeforeWrites(this.store, step),
        api: new IssuerApi(this.keycloak.url, send),
        login: new Login({ issuer: this.keycloak.url, clientId: "cloakroom-wallet", walletUrl: WALLET_URL }, send),
        passkeys: this.passkeys,
        handover: this.handover,
        lists: new SiteLists(
          anonymous(async (url, init) => {
            this.siteRequests.push({ url, credentials: init.credentials, cache: init.cache });
            return new Response(this.siteLists);
          }),
        ),
        seats: new SeatApi(
          this.keycloak.url,
          anonymous((url, init) => this.service.fetch(url, init)),
        ),
        log: new LogApi(bare((url, init) => this.log.fetch(url, init))),
        background: this.background.forTab(visit),
        random: systemRandom,
        now: this.now,
        sleep: async (seconds) => (seconds > 0 && (await user.sleep?.(visit)) === STOP ? stop() : undefined),
      };
      user.sleep ??= never;
      runWallet(env, user.callback).catch(reject);
    });
  }

  openWindow() {
    const window = { state: this.blocksWindows ? "blocked" : "blank" };
    this.windows.push(window);
    return {
      enter: (origin, pass) => window.state === "blank" && !!Object.assign(window, { state: "entered", origin, pass }),
      discard: () => window.state === "blank" && Object.assign(window, { state: "closed" }),
    };
  }
}

function withStepBeforeWrites(store, step) {
  const updateAccount = async (...change) => {
    await step("updateAccount");
    return store.updateAccount(...change);
  };
  return Object.assign(Object.create(store), { updateAccount });
}

/** Answers a screen differently each time that it appears, then stops. */
export function inTurn(...answers) {
  return (view) => {
    const answer = answers.length > 0 ? answers.shift() : STOP;
    return typeof answer === "function" ? answer(view) : answer;
  };
}
