import { fromBase64Url, Malformed } from "../../encoding/bytes";
import { frame, u32, Writer } from "../../encoding/writer";
import { binary, isRefusal } from "../../log/transport";
import type { IdList } from "../../passwords/ids";
import { startCodeLogin } from "../../totp/login";
import { shiftShare } from "../../totp/secret";
import type { StoredCode } from "../change";
import { isRemoved } from "../contents";
import type { DeviceFile } from "../device-file";
import { type Code, MAX_CODES, requireInput } from "../entries";
import { VaultFailure } from "../failure";
import { epochOf, keysOf, shiftsOf } from "../keyring";
import { listOf } from "../membership";
import type { PinnedLog } from "../pinned-log";
import type { Progress } from "../reports";
import { SPOILED_CODE } from "../seats/alerts";
import { askEnough } from "../seats/asking";
import type { Logs } from "../seats/logs";
import { liveEntry } from "../seats/writing";
import type { Session } from "../session";
import { refresh } from "../sync";
import {
  codeLogs,
  type Failures,
  liveCodes,
  noteFailures,
  prepareOne,
  readyPreparations,
  suiteFor,
  takePreparation,
} from "./preparations";

/** How often one log may say that a preparation is lost or out of date. */
const EXCUSES = 2;
const MAX_ROUNDS = 40;

/** One list and one suite for every attempt. If a removal that came to light stopped them, a log would know which id they were for. */
interface Wanted {
  readonly entry: StoredCode;
  readonly list: IdList;
  readonly suite: number;
  readonly failures: Failures;
  readonly excuses: string[];
}

interface Answered {
  readonly log: PinnedLog;
  readonly time: number;
  finish(): Promise<number>;
}

export async function getCode(device: DeviceFile, id: string, progress?: Progress): Promise<Code> {
  const wanted = await device.run(async (logs): Promise<Wanted> => {
    const [entry, codes] = [liveEntry(logs, id, "code"), liveCodes(logs)];
    requireInput(
      codes.includes(entry),
      `A vault holds up to ${MAX_CODES} codes, and none if its logins take several logs.`,
    );
    return { entry, list: listOf(logs.state, codes), suite: suiteFor(logs), failures: new Map(), excuses: [] };
  });
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const answered = await device.run((logs) => askForCode(logs, wanted));
    if (answered) return evaluate(device, wanted.entry, answered);
    await device.ports.blobs.exclusively(async () => {
      // One may have been finished in the background while this waited.
      if (preparedLogs(await device.read(), wanted).length === 0)
        await prepareOne(device, wanted.suite, wanted.failures, progress);
    });
  }
  throw new VaultFailure("refused", "The preparations for a code keep being used up or dropped. Try again.");
}

/** Those with a preparation, the oldest first. */
function preparedLogs(logs: Logs, { suite, failures }: Wanted): Session[] {
  const oldest = (session: Session) => readyPreparations(logs, session, suite)[0]?.serial ?? 0;
  return codeLogs(logs, failures, oldest).filter((session) => oldest(session) > 0);
}

async function askForCode(logs: Logs, wanted: Wanted): Promise<Answered | undefined> {
  const [answer] = await askEnough(logs, preparedLogs(logs, wanted), (session) => logIn(logs, session, wanted));
  noteFailures(logs, wanted.failures);
  if (!answer && logs.current.every(({ failure }) => failure)) throw logs.shortage();
  return answer?.value;
}

/** Undefined if it takes another preparation. */
async function logIn(
  logs: Logs,
  session: Session,
  { entry, list, suite, excuses }: Wanted,
): Promise<Answered | undefined> {
  const taken = await takePreparation(logs, session, suite);
  if (!taken) return undefined;
  const { keyring, log } = session.state;
  const [id, epoch, time] = [fromBase64Url(entry.id), u32(epochOf(keyring)), session.now];
  const login = startCodeLogin(
    {
      prepared: taken.prepared,
      list,
      id,
      share: shiftShare(fromBase64Url(entry.share), id, shiftsOf(keyring).code),
      archiveSecret: keysOf(keyring).passwordArchive,
      time,
      context: frame([...session.ids, epoch, taken.id]),
    },
    logs.ports.random,
  );
  try {
    const request = binary("/codes/login", Writer.versioned().raw(epoch).raw(taken.id).raw(login.request).bytes());
    const answer = await session.logIn(request, login.record);
    return { log, time, finish: () => login.finish(answer) };
  } catch (error) {
    if (!isRefusal(error, "preparation", "stale") || excuses.filter((key) => key === log.logKey).length === EXCUSES)
      throw error;
    excuses.push(log.logKey);
    await refresh(session);
    return undefined;
  }
}

/** A log can make this fail for one entry alone. So no log is asked from here on, and which are asked later does not change. */
async function evaluate(device: DeviceFile, entry: StoredCode, { log, time, finish }: Answered): Promise<Code> {
  const bits = await finish().catch((error: unknown) => {
    if (!(error instanceof Malformed)) throw error;
    return null;
  });
  await device.run(async (logs) => {
    const { state } = logs.at(log);
    const others = logs.current.length > 1 ? " The next try goes to another log." : "";
    if (bits === null && state.lostCodes.includes(entry.id)) {
      throw new VaultFailure("refused", `${log.url} lost its share of that code when it was restored.${others}`);
    }
    if (bits === null) {
      state.spoiledCodeAt = logs.now;
      throw new VaultFailure(
        "log-cheated",
        `${log.url}: ${SPOILED_CODE} If you try again at once, it can guess which entry you want.${others}`,
      );
    }
    requireInput(!isRemoved(logs.state.contents, entry.id), "Another device has just removed that code.");
  });
  const code = String(Number(bits) % 10 ** entry.digits).padStart(entry.digits, "0");
  return { code, validUntil: (Math.floor(time / entry.period) + 1) * entry.period };
}
