import type { VaultPorts } from "../../vault/ports";
import { Vault } from "../../vault/vault";
import { Screen } from "../../wallet/screens/screen";
import { message } from "./messages";
import { Button, Field, NewPassphrase, newPassphraseIn, typed } from "./parts";
import { useTask } from "./use-task";
import { keepUnlocked } from "./use-vault";

export function SetUp({ ports }: { ports: VaultPorts }) {
  const task = useTask(message("login.waiting"));
  const enroll = (fields: FormData) =>
    task.run(async () => {
      const passphrase = newPassphraseIn(fields);
      const wishes = { logUrls: [typed(fields, "log").trim()], deviceName: typed(fields, "device"), passphrase };
      const { vault } = await Vault.enroll(ports, wishes).catch(async (error) => {
        // If only the first sync failed, the device is enrolled, and its tab shows what is wrong.
        if (await ports.storage.read()) return { vault: await Vault.unlock(ports, passphrase) };
        throw error;
      });
      await keepUnlocked(vault);
    });
  return (
    <Screen name="set-up" title={message("setUp.title")} onContinue={enroll}>
      <p>{message("setUp.intro")}</p>
      <Field name="log" type="url" label="setUp.log" hint="setUp.logHint" />
      <Field name="device" label="setUp.device" hint="setUp.deviceHint" />
      <NewPassphrase />
      {task.outcome}
      <Button label="setUp.action" look="primary" disabled={task.busy} />
      <p class="hint">{message("setUp.next")}</p>
    </Screen>
  );
}
