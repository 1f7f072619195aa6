import { LoggedIn, type Login } from "./fresh-login";
import type { PinnedLog } from "./pinned-log";
import type { VaultPorts } from "./ports";
import { attempt } from "./seats/asking";
import { Logs } from "./seats/logs";
import { merge } from "./seats/replication";
import { explained, type Session } from "./session";
import type { StateFile } from "./state";

const STEP_MILLIS = 120_000;

/** Runs work on the stored state, one piece at a time. */
export class DeviceFile {
  constructor(
    readonly ports: VaultPorts,
    readonly file: Pick<StateFile, "read" | "write">,
  ) {}

  /** Takes no lock, and so cannot be saved. */
  async read(): Promise<Logs> {
    return new Logs(this.ports, await this.file.read(), () => Promise.reject(new Error("The storage is not locked")));
  }

  /** Saves also after a failure: what was verified or used up before it stays so. */
  run<T>(work: (logs: Logs) => Promise<T>): Promise<T> {
    return this.ports.storage.exclusively(async () => {
      const logs = new Logs(this.ports, await this.file.read(), (state) => this.file.write(state));
      try {
        return await explained(() => work(logs));
      } finally {
        merge(logs);
        await logs.save();
      }
    });
  }

  at<T>(log: PinnedLog, work: (session: Session, logs: Logs) => Promise<T>): Promise<T> {
    return this.run(async (logs) => {
      const session = logs.at(log);
      // One log that answers without end must not keep a revocation from the others.
      const deadline = logs.sole ? undefined : AbortSignal.timeout(STEP_MILLIS);
      const answer = await attempt(session, () => work(session, logs), deadline);
      if (!answer) throw session.failure;
      return answer.value;
    });
  }

  /** Holds no lock while the user logs in, because that login may need a passkey from this vault. */
  async logIn(log: PinnedLog): Promise<LoggedIn> {
    const { deviceId, state } = (await this.read()).at(log);
    return explained(() => LoggedIn.at(this.ports, log, deviceId, state.account));
  }

  /** A step at one log, with a login that is made for that log alone. */
  async fresh<T>(log: PinnedLog, work: (session: Session, login: Login, logs: Logs) => Promise<T>): Promise<T> {
    const login = await (await this.logIn(log)).login();
    return this.at(log, (session, logs) => work(session, login, logs));
  }
}
