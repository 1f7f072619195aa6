import { VaultFailure } from "./failure";
import { LoggedIn } from "./fresh-login";
import { deviceId } from "./identity";
import type { VaultPorts } from "./ports";
import { explained, Session } from "./session";
import type { StateFile } from "./state";

/** Runs work on the stored state, one piece at a time. */
export class DeviceFile {
  constructor(
    readonly ports: VaultPorts,
    readonly file: StateFile,
  ) {}

  /** Saves also after a failure: what was verified or used up before it stays so. */
  run<T>(work: (session: Session) => Promise<T>): Promise<T> {
    return this.ports.storage.exclusively(async () => {
      const state = await this.file.read();
      const session = new Session(this.ports, state, () => this.file.write(state));
      try {
        return await explained(() => work(session));
      } catch (error) {
        if (error instanceof VaultFailure && error.code === "rollback") state.rolledBack ??= error.message;
        throw error;
      } finally {
        await session.save();
      }
    });
  }

  /** Holds no lock while the user logs in, because that login may need a passkey from this vault. */
  async logIn(): Promise<LoggedIn> {
    const { log, device, account } = await this.file.read();
    return explained(() => LoggedIn.at(this.ports, log, deviceId(device), account));
  }
}
