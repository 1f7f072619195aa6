// Finishes at single logs what was cut short there, or done while they were down.
import type { DeviceFile } from "../device-file";
import { finishFounding } from "../enrolment";
import { requireInput } from "../entries";
import { deviceId } from "../identity";
import { joinAndSettle } from "../joining";
import { addressOf, describeLog } from "../pinned-log";
import { RecoveryKey } from "../recovery";
import type { Outcome } from "../reports";
import { explained, wasRefused } from "../session";
import { settleSteady } from "../sync";
import { joinPlace, rejoin, renewAt } from "../upkeep";
import { settleAll } from "./asking";
import type { Logs, Place } from "./logs";
import { retire } from "./move";
import { copyContents, isCopyingPaused } from "./replication";
import { Tally } from "./tally";

export async function catchUp(device: DeviceFile): Promise<Outcome> {
  const [recoveryKey, tally] = [new RecoveryKey(device.ports), new Tally()];
  const survey = await device.run((logs) => settleAll(logs).then(() => logs));
  /** Reads the state anew, since each pass can make work for the next. */
  async function pass(
    taskAt: (logs: Logs, place: Place) => (() => Promise<unknown>) | false | undefined,
  ): Promise<void> {
    const logs = await device.read();
    for (const place of logs.places) {
      const task = taskAt(logs, place);
      const failure = survey.find(place.logKey)?.failure;
      if (task && failure && !wasRefused(failure, "bad-signature", "revoked")) tally.miss(place.url, failure);
      if (task) await tally.take(place.url, task);
    }
  }
  await pass((logs, { logKey }) => {
    const member = logs.find(logKey)?.state;
    return member?.unfinished === "enrolment" && (() => finishFounding(device, member.log, recoveryKey));
  });
  await pass((logs, place) => {
    const isJoined = place.session && !logs.hasOldKey(place.session);
    return !isJoined && (() => joinPlace(device, logs, place, { own: logs.state.device, recoveryKey }));
  });
  await pass(
    (logs, { session }) =>
      session && logs.isBehind(session) && (() => renewAt(device, session.state.log, { barring: [], recoveryKey })),
  );
  await pass((_, { session, former }) => {
    if (!session || former || !isCopyingPaused(session)) return false;
    return () => device.at(session.state.log, (current) => settleSteady(current).then(() => copyContents(current)));
  });
  await pass((_, { session, former, logKey }) => {
    const isKept = survey.find(logKey)?.view?.deletesAt === null;
    return session && former && isKept && (() => retire(device, session.state.log));
  });
  return tally.conclude();
}

/** The log must show an account that the recovery key vouches for, as a part of this very vault. */
export async function joinLog(device: DeviceFile, url: string): Promise<void> {
  const log = await explained(() => describeLog(device.ports, url));
  const logs = await device.read();
  const known = logs.joined.find(({ state }) => state.log.logKey === log.logKey);
  requireInput(!known, `This device has joined ${known?.state.log.url} already.`);
  const recoveryKey = new RecoveryKey(device.ports);
  await joinAndSettle(device, log, { own: logs.state.device, recoveryKey });
  const { journal, sharing } = (await device.read()).at(log).state;
  // It was revoked there while the logs that it knew were down or gone.
  if ([...journal.barred, ...(sharing?.barred ?? [])].includes(deviceId(logs.state.device)))
    await rejoin(device, recoveryKey);
}

export function forgetLog(device: DeviceFile, typed: string): Promise<void> {
  return device.run(async (logs) => {
    const url = addressOf(typed);
    const rumours = logs.rumours.filter((rumour) => rumour.url === url);
    const former = logs.places.find((place) => place.former && place.url === url)?.session;
    requireInput(
      rumours.length > 0 || former !== undefined,
      `${url} is no former log of this vault, nor one that it is said to have moved to.`,
    );
    logs.state.dismissed.push(...rumours.map(({ logKey }) => logKey));
    if (former) former.state.gone = true;
  });
}
