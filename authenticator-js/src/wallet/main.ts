import { fromBase64Url } from "../encoding/bytes";
import { loadCurve } from "../groups/mcl";
import { systemRandom } from "../groups/random";
import { decodeRequest } from "../signon/request";
import { browserBackground } from "./browser/background";
import { reportBreakdown } from "./browser/breakdown";
import { workerHandover } from "./browser/key-handover";
import { takeFragment } from "./browser/navigation";
import { Page } from "./browser/page";
import { browserPasskeys } from "./browser/passkeys";
import { renewAndResume } from "./browser/renewal-page";
import { requireSupport, tabStorage } from "./browser/support";
import { installWorker } from "./browser/worker-installation";
import { Failure } from "./failure";
import { runWallet } from "./flows/wallet";
import { loadConfig } from "./provider/config";
import { anonymous, bare } from "./provider/http";
import { IssuerApi } from "./provider/issuer-api";
import { LogApi } from "./provider/log-api";
import { Login } from "./provider/login";
import { SeatApi } from "./provider/seat-api";
import { SiteLists } from "./provider/site-lists";
import { text } from "./screens/messages";
import { TabState } from "./storage/tab-state";
import { WalletStore } from "./storage/wallet-store";

const walletUrl = new URL(".", location.href).href;
const container = document.getElementById("screen") ?? document.body;
const send = anonymous((url, init) => fetch(url, init));
const now = () => Math.floor(Date.now() / 1000);

let currentPage: Page | undefined;

/** Starts afresh without reloading, since a reload may open a connection to Keycloak. */
async function start(fragment: URLSearchParams): Promise<void> {
  currentPage?.close();
  const page = new Page(container);
  currentPage = page;
  try {
    await run(page, fragment);
  } catch (error) {
    await reportBreakdown(page, error, walletUrl, fragment);
    await start(fragment);
  }
}

async function run(page: Page, fragment: URLSearchParams): Promise<void> {
  const tab = new TabState(tabStorage(), walletUrl);
  const request = fragment.get("request");
  if (request !== null) tab.keepRequest(request, now());
  fragment.delete("request");
  const invitation = fragment.get("seat");
  if (request === null && invitation !== null) tab.keepInvitation(invitation, now());
  fragment.delete("seat");

  requireSupport();
  const lists = new SiteLists(send);
  prefetchLists(lists, request);
  const loading = loadConfig(walletUrl, send);
  const [config, store] = await Promise.all([
    loading,
    loading.then(({ issuer }) => WalletStore.open(issuer)),
    loadCurve().catch((cause) => Promise.reject(new Failure("unsupported", { cause }))),
    installWorker(walletUrl).catch((cause) => Promise.reject(new Failure("offlineCopy", { cause }))),
  ]);
  page.lock = store.lock;
  const env = {
    ui: page,
    store,
    tab,
    api: new IssuerApi(config.issuer, send),
    login: new Login(config, send),
    passkeys: browserPasskeys,
    handover: workerHandover,
    lists,
    seats: new SeatApi(config.issuer, send),
    log: new LogApi(bare((url, init) => fetch(url, init))),
    background: browserBackground(page),
    random: systemRandom,
    now,
    sleep: (seconds: number) => page.sleep(seconds),
  };
  await runWallet(env, fragment.has("state") ? fragment : undefined);
}

function prefetchLists(lists: SiteLists, request: string | null): void {
  try {
    if (request) lists.prefetch(decodeRequest(fromBase64Url(request)));
  } catch {
    // The wallet reports a bad request once it has started.
  }
}

const { resume } = document.body.dataset;

if (window.top !== window) {
  // A static host may send no frame-ancestors, and a page around the wallet could steal its clicks.
  container.textContent = text("app.framed");
} else if (resume) {
  void renewAndResume(resume, walletUrl, send, now);
} else {
  addEventListener("hashchange", () => start(takeFragment(walletUrl)));
  addEventListener("pageshow", (event) => event.persisted && start(takeFragment(walletUrl)));
  void start(takeFragment(walletUrl));
}
