import type { Alert } from "../../vault/reports";
import { isAlarming } from "../device/checkup";
import type { Account } from "./account";
import { Revoke } from "./devices";
import { message } from "./messages";
import { DialogButton } from "./parts";

/** What the user should look at now, above every section, each with its remedy. */
export function Alerts(account: Account) {
  const { checkup } = account;
  if (!checkup) return null;
  return (
    <>
      {checkup.problem && <Problem account={account} {...checkup.problem} />}
      {checkup.status?.alerts.map((alert) => (
        <div key={JSON.stringify(alert)} role="alert" class={`notice stack ${kindOf(alert)}`} data-alert={alert.kind}>
          <p>{alert.message}</p>
          <Remedies account={account} alert={alert} />
        </div>
      ))}
    </>
  );
}

const kindOf = ({ kind }: Alert) => (kind === "waiting-batch" ? "warning" : "danger");

function Problem({
  account: { vault, change },
  code,
  message: cause,
}: {
  account: Account;
  code: string;
  message: string;
}) {
  const alarming = isAlarming({ code });
  const title = code === "revoked" || code === "suspended" ? code : alarming ? "untrusted" : "unreachable";
  return (
    <div role="alert" class={`notice stack ${alarming ? "danger" : "warning"}`} data-alert={code}>
      <h2>{message(`problem.${title}`)}</h2>
      <p>{cause}</p>
      {code === "revoked" && (
        <DialogButton
          label="rejoin.action"
          title={message("rejoin.title")}
          fresh
          onSubmit={() => change(vault.rejoin())}
        >
          <p>{message("rejoin.text")}</p>
        </DialogButton>
      )}
      {(code === "suspended" || code === "rollback") && (
        <DialogButton
          label="restore.action"
          title={message("restore.title")}
          fresh
          onSubmit={() => change(vault.acceptRestore())}
        >
          <p>{message("restore.text")}</p>
        </DialogButton>
      )}
    </div>
  );
}

function Remedies({ account, alert: { kind, batch, device } }: { account: Account; alert: Alert }) {
  const { vault, change } = account;
  return (
    <div class="buttons">
      {batch && (
        <DialogButton
          label="object.action"
          title={message("object.title")}
          fresh
          onSubmit={() => change(vault.object(batch))}
        >
          <p>{message("object.text")}</p>
        </DialogButton>
      )}
      {kind === "deletion" && (
        <DialogButton
          label="keep.action"
          title={message("keep.title")}
          fresh
          onSubmit={() => change(vault.cancelDeletion())}
        >
          <p>{message("keep.text")}</p>
        </DialogButton>
      )}
      {device && <Revoke account={account} deviceId={device} label="revoke.that" look="danger" />}
    </div>
  );
}
