import type { Random } from "../../groups/random";
import type { IssuerApi } from "../provider/issuer-api";
import type { LogApi } from "../provider/log-api";
import type { Login, Prompt } from "../provider/login";
import type { SeatApi } from "../provider/seat-api";
import type { SiteLists } from "../provider/site-lists";
import type { Errand, TabState } from "../storage/tab-state";
import type { WalletStore } from "../storage/wallet-store";
import type { KeyHandover, Passkeys } from "./lock-ports";
import type { Background } from "./seat-ports";
import type { Ui } from "./ui";

/** The world as the flows see it. They touch neither the DOM nor any global. */
export interface Environment {
  readonly ui: Ui;
  readonly store: WalletStore;
  readonly tab: TabState;
  readonly api: IssuerApi;
  readonly login: Login;
  readonly passkeys: Passkeys;
  readonly handover: KeyHandover;
  readonly lists: SiteLists;
  readonly seats: SeatApi;
  readonly log: LogApi;
  readonly background: Background;
  readonly random: Random;
  /** Seconds from 1970. */
  now(): number;
  sleep(seconds: number): Promise<void>;
}

export async function leaveForLogin(env: Environment, prompt: Prompt, errand?: Errand): Promise<void> {
  const { login, tab, ui, store, handover } = env;
  const { url, attempt } = await login.begin(prompt);
  tab.keepLogin({ ...attempt, errand });
  // Not under `state`, which is in the login page's address and so in the history.
  if (store.lock.key) await handover.leave(attempt.codeVerifier, store.lock.key);
  await ui.goToLogin(url);
}

/** The realm's display name comes with a credential. Until there is one, its host stands in. */
export function providerName({ api }: Environment, account: { providerName: string } | undefined): string {
  return account?.providerName ?? new URL(api.issuer).host;
}
