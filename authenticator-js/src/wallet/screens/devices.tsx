import { useId, useRef } from "preact/hooks";
import type { DeviceChange, DevicesAnswer, DevicesView, DeviceTask } from "../flows/device-ui";
import type { Device } from "../provider/issuer-api";
import { formatTime, message } from "./messages";
import { Actions, type Question, Screen } from "./screen";

const TASKS = ["addDevice", "devices", "replaceSecret"] as const;

/** Long enough that a thief cannot make a device whose id looks like another's. */
export function shortId(id: string): string {
  return id.slice(0, 10);
}

/** The part of the home page that leads here. */
export function DeviceTasks({ choose }: { choose(task: DeviceTask): void }) {
  return (
    <section>
      <h2>{message("devices.tasks")}</h2>
      <p class="hint">{message("devices.tasks.hint")}</p>
      <div class="tasks">
        {TASKS.map((task) => (
          <button key={task} type="button" onClick={() => choose(task)}>
            {message(`devices.task.${task}`)}
          </button>
        ))}
      </div>
    </section>
  );
}

export function Devices({ view, answer }: Question<DevicesView, DevicesAnswer>) {
  const { account, devices, thisDevice, notice } = view;
  return (
    <Screen name="devices" title={message("devices.title")} onContinue={() => answer({ action: "done" })}>
      {notice && (
        <p role="status" class={notice === "renamed" ? "notice" : "notice warning"}>
          {message(`devices.notice.${notice}`)}
        </p>
      )}
      {notice === "removed" && view.offersReplacement && (
        <button type="button" onClick={() => answer({ action: "replaceSecret" })}>
          {message("devices.task.replaceSecret")}
        </button>
      )}
      <p>
        {message("devices.body", { account })}{" "}
        {!devices.some(({ id }) => id === thisDevice) && message("devices.unlisted")}
      </p>
      <div class="devices">
        {devices.map((device) => (
          <DeviceEntry
            key={device.id}
            device={device}
            isThis={device.id === thisDevice}
            showsId={view.audited}
            change={answer}
          />
        ))}
      </div>
      <Actions />
    </Screen>
  );
}

interface EntryProps {
  readonly device: Device;
  readonly isThis: boolean;
  readonly showsId: boolean;
  change(change: DeviceChange): void;
}

function DeviceEntry({ device: { id, name, added, renewed }, isThis, showsId, change }: EntryProps) {
  const input = useRef<HTMLInputElement>(null);
  const inputId = useId();
  const rename = () => change({ action: "rename", id, name: input.current?.value ?? name });

  /** Enter would otherwise mean "Continue", and drop the new name. */
  function renameOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    rename();
  }

  return (
    <details data-device={id}>
      <summary>
        <bdi>{name}</bdi> {isThis && <span class="badge">{message("devices.this")}</span>}
        {showsId && <span class="hint">{message("devices.id", { id: shortId(id) })}</span>}
        <span class="hint">{message("devices.added", { time: formatTime(added) })}</span>
        <span class="hint">{message("devices.renewed", { time: formatTime(renewed) })}</span>
      </summary>
      <div class="field">
        <label for={inputId}>{message("devices.name")}</label>
        <input ref={input} id={inputId} type="text" autocomplete="off" defaultValue={name} onKeyDown={renameOnEnter} />
      </div>
      <button type="button" onClick={rename}>
        {message("devices.rename")}
      </button>
      <p class="hint">{message("devices.remove.hint")}</p>
      <button type="button" class="danger" onClick={() => change({ action: "remove", id })}>
        {message("devices.remove")}
      </button>
    </details>
  );
}
