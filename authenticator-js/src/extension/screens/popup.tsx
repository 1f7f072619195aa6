import { useEffect, useState } from "preact/hooks";
import { systemRandom } from "../../groups/random";
import { generatePassword } from "../../vault/generator";
import type { Vault } from "../../vault/vault";
import { formatTime } from "../../wallet/screens/messages";
import { Alert, Origin } from "../../wallet/screens/parts";
import { Screen } from "../../wallet/screens/screen";
import { hasBadge } from "../device/checkup";
import { extensionPorts } from "../device/ports";
import { lock } from "../device/session";
import { fillEntry, fillNew, findLoginForm, type LoginForm, saveTyped } from "../passwords/login-form";
import { isSecure, webOriginOf } from "../sender";
import { message, text } from "./messages";
import { Button, Field, Username } from "./parts";
import { Unlock } from "./unlock";
import { useTask } from "./use-task";
import { useEntries, useVault } from "./use-vault";

const ports = extensionPorts();

interface Page {
  readonly origin?: string;
  readonly form?: LoginForm;
}

async function openVault(section = "entries") {
  await chrome.tabs.create({ url: `vault.html#${section}` });
  close();
}

/** The toolbar's popup. A field's context menu opens it as a window, whose address names the tab. */
export function Popup() {
  const vault = useVault(ports);
  if (vault === "loading") return null;
  if (vault === "locked") {
    return (
      <Unlock ports={ports}>
        <Button label="popup.open" look="link" onClick={() => openVault()} />
      </Unlock>
    );
  }
  if (vault !== "not-set-up") return <ThisSite vault={vault} />;
  return (
    <Screen name="not-set-up" title={message("popup.notSetUp")} onContinue={() => openVault()}>
      <p>{message("setUp.intro")}</p>
      <Button label="setUp.title" look="primary" />
    </Screen>
  );
}

async function inspectPage(): Promise<Page> {
  const named = new URLSearchParams(location.search).get("tab");
  const [tab] = named
    ? [await chrome.tabs.get(Number(named))]
    : await chrome.tabs.query({ active: true, currentWindow: true });
  const origin = webOriginOf(tab?.url);
  return origin && tab?.id !== undefined ? { origin, form: await findLoginForm(tab.id, origin) } : {};
}

function ThisSite({ vault }: { vault: Vault }) {
  const [page, setPage] = useState<Page>();
  const [attention, setAttention] = useState(false);
  useEffect(() => {
    inspectPage().then(setPage, () => setPage({}));
    hasBadge().then(setAttention);
  }, []);
  if (!page) return null;
  const { origin, form } = page;
  const title = origin ? message("popup.title", { site: <Origin origin={origin} /> }) : message("popup.noSite");
  return (
    <Screen name="popup" title={title}>
      {attention && <Alert>{message("popup.attention")}</Alert>}
      {origin && !isSecure(origin) && (
        <p role="alert" class="notice warning">
          {message("popup.plainHttp")}
        </p>
      )}
      {origin && <Passwords vault={vault} origin={origin} form={form} />}
      <div class="account">
        <Button label="popup.open" look="link" onClick={() => openVault()} />
        <Button label="history.title" look="link" onClick={() => openVault("history")} />
        <Button label="lock.action" look="link" onClick={lock} />
      </div>
    </Screen>
  );
}

function Passwords({ vault, origin, form }: { vault: Vault; origin: string; form: LoginForm | undefined }) {
  const { entries, synced, isStale, reload } = useEntries(vault);
  const [username, setUsername] = useState(form?.username ?? "");
  const task = useTask();
  const here = (entries ?? [])
    .filter((entry) => entry.kind === "password")
    .filter((entry) => !entry.removed && entry.origin === origin);
  const saving = (step: () => Promise<void>, done: string) => () =>
    task.run(() =>
      step()
        .finally(reload)
        .then(() => done),
    );
  return (
    <>
      {!form && <p class="notice">{message("popup.noForm")}</p>}
      <ul class="rows" aria-busy={!synced}>
        {here.reverse().map((entry) => (
          <li key={entry.id}>
            <div>
              <span class="value">
                <Username entry={entry} />
              </span>
              <span class="hint">{formatTime(entry.createdAt)}</span>
            </div>
            {form && (
              <Button
                label={form.hasPassword ? "popup.fill" : "popup.fillUsername"}
                look="primary"
                disabled={task.busy}
                onClick={() => task.run(() => fillEntry(vault, form, entry).then(() => close()))}
              />
            )}
          </li>
        ))}
      </ul>
      {here.length === 0 && <p class="hint">{message(synced ? "popup.none" : "app.working")}</p>}
      {here.length === 0 && isStale && <p class="notice warning">{message("app.stale")}</p>}
      {task.outcome}
      {form?.hasPassword && (
        <details open={synced && here.length === 0}>
          <summary>{message("popup.new")}</summary>
          <Field
            name="username"
            label="entry.username"
            value={username}
            onInput={(event) => setUsername(event.currentTarget.value)}
          />
          <div class="actions">
            <Button
              label="popup.generate"
              look={here.length === 0 && !form.hasTypedPassword ? "primary" : undefined}
              disabled={task.busy}
              onClick={saving(
                () => fillNew(vault, form, username, generatePassword(form.rules || undefined, systemRandom)),
                text("popup.generated"),
              )}
            />
            {form.hasTypedPassword && (
              <Button
                label="popup.saveTyped"
                disabled={task.busy}
                onClick={saving(() => saveTyped(vault, form, username), text("popup.saved"))}
              />
            )}
          </div>
        </details>
      )}
    </>
  );
}
