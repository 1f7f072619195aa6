// Steps that each log takes by itself, after a fresh login of its own.
import { toBase64Url } from "../encoding/bytes";
import { type AccountView, readAccount, readTime } from "../log/account";
import { ID_SIZE } from "../log/record";
import { fieldsOf, get, json, send } from "../log/transport";
import type { DeviceFile } from "./device-file";
import { requireInput } from "./entries";
import { LoggedIn } from "./fresh-login";
import { describeLog, type PinnedLog } from "./pinned-log";
import type { VaultPorts } from "./ports";
import type { Outcome, RateLimit } from "./reports";
import { askAll } from "./seats/asking";
import { Tally } from "./seats/tally";
import { explained } from "./session";

interface Scope {
  /** One log, in place of all. */
  readonly url?: string | undefined;
  readonly withFormer?: boolean;
  readonly concerns?: (view: AccountView) => boolean;
  /** Why it is bad input if it concerns no log. */
  readonly otherwise?: string | undefined;
}

export function objectToBatch(device: DeviceFile, batch: string): Promise<Outcome> {
  const concerns = ({ batches }: AccountView) => batches.some(({ id }) => id === batch);
  return atEach(
    device,
    { withFormer: true, concerns, otherwise: "No log has that batch." },
    step(device, "/objections", { batch }),
  );
}

export function cancelDeletion(device: DeviceFile): Promise<Outcome> {
  const concerns = ({ deletesAt }: AccountView) => deletesAt !== null;
  return atEach(device, { concerns, otherwise: "The account is not being deleted." }, step(device, "/objections", {}));
}

export async function objectToMove(device: DeviceFile): Promise<Outcome> {
  const wasOwn = await device.run(async ({ state }) => {
    const { move } = state;
    delete state.move;
    return move !== undefined;
  });
  const concerns = ({ handover }: AccountView) => handover !== null;
  const otherwise = wasOwn ? undefined : "No move is announced.";
  return atEach(device, { withFormer: true, concerns, otherwise }, step(device, "/objections", { handover: true }));
}

export function setLimits(device: DeviceFile, limits: readonly RateLimit[], url: string | undefined): Promise<Outcome> {
  return atEach(device, { url }, step(device, "/policy", { limits }, "PUT"));
}

export function removeHardwareKey(device: DeviceFile, id: string): Promise<Outcome> {
  const concerns = ({ hardwareKeys }: AccountView) => hardwareKeys.some((key) => key.id === id);
  const scope = { withFormer: true, concerns, otherwise: "No log has that hardware key." };
  return atEach(device, scope, step(device, "/hardware-keys/removal", { id }));
}

export function addHardwareKey(device: DeviceFile, url: string | undefined): Promise<Outcome> {
  return atEach(device, { url }, async (log) => {
    const user = await device.logIn(log);
    const login = await user.login();
    const request = json("/hardware-keys", { ...(await user.newHardwareKey()), login });
    await device.at(log, (session) => session.step(request));
  });
}

export function requestDeletion(ports: VaultPorts, logUrl: string): Promise<number> {
  return explained(async () => requestDeletionAt(ports, await describeLog(ports, logUrl)));
}

export async function requestDeletionAt(ports: VaultPorts, log: PinnedLog, account?: string): Promise<number> {
  const login = await (await LoggedIn.at(ports, log, toBase64Url(new Uint8Array(ID_SIZE)), account)).login();
  return readTime(fieldsOf(await send(ports.fetch, log.url, json("/deletion", { login }))), "deletesAt");
}

function step(device: DeviceFile, route: string, fields: object, method?: "PUT") {
  return (log: PinnedLog) =>
    device.fresh(log, (session, login) => session.step(json(route, { ...fields, login }, method)));
}

/** It goes by the logs' word alone, so that the user can still object at one that has been caught cheating. */
async function atEach(device: DeviceFile, scope: Scope, take: (log: PinnedLog) => Promise<unknown>): Promise<Outcome> {
  const { url, withFormer, concerns = () => true, otherwise } = scope;
  const tally = new Tally();
  const concerned = await device.run(async (logs) => {
    const places = url === undefined ? logs.places.filter(({ former }) => withFormer || !former) : [logs.placeAt(url)];
    const sessions = places.flatMap(({ session }) => session ?? []);
    const answers = await askAll(sessions, logs.threshold, async (session) =>
      readAccount(fieldsOf(await session.ask(get("/account")))),
    );
    for (const place of places) {
      const failure = place.session ? place.session.failure : logs.failureAt(place);
      if (failure) tally.miss(place.url, failure);
    }
    return answers.filter(({ value }) => concerns(value)).map(({ session }) => session.state.log);
  });
  for (const log of concerned) await tally.take(log.url, () => take(log));
  const outcome = tally.conclude();
  if (otherwise) requireInput(outcome.reached.length > 0, otherwise);
  return outcome;
}
