import { isRefusal } from "../provider/issuer-api";
import { withDeviceNames } from "../storage/account";
import type { DeviceChange, DevicesView } from "./device-ui";
import type { Session } from "./session";

const VALID_NAME = /^\P{Cc}{1,64}$/u;

/** Shows the user's devices until they have finished, or want to replace the secret. */
export async function manageDevices(
  session: Session,
  firstNotice: DevicesView["notice"],
): Promise<"done" | "replaceSecret"> {
  const account = await session.account();
  const thisDevice = account && session.deviceId(account);
  const audited = account?.credential?.facts.audit !== undefined;
  for (let notice = firstNotice; ; ) {
    const { accountName, devices } = session.record;
    if (audited) await session.update((existing) => withDeviceNames(existing, devices));
    const offersReplacement = firstNotice !== "full";
    const view = { account: accountName, devices, thisDevice, notice, offersReplacement, audited };
    const answer = await session.ask(session.env.ui.devices(view));
    if (answer.action === "done" || answer.action === "replaceSecret") return answer.action;
    notice = await change(session, answer);
    await session.refresh();
  }
}

async function change(session: Session, wanted: DeviceChange): Promise<DevicesView["notice"]> {
  const { id } = wanted;
  try {
    if (wanted.action === "remove") {
      await session.post("devices/remove", { id });
      return "removed";
    }
    const name = wanted.name.replace(/\s+/g, " ").trim();
    if (!VALID_NAME.test(name)) return "badName";
    await session.post("devices/rename", { id, name });
    return "renamed";
  } catch (error) {
    if (isRefusal(error, "unknown_device")) return "gone";
    if (isRefusal(error, "malformed") && wanted.action === "rename") return "badName";
    throw error;
  }
}
