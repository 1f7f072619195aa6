import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { requireInput } from "../../vault/entries";
import { VaultFailure } from "../../vault/failure";
import type { RecoveryPrompts } from "../../vault/ports";
import { Alert } from "../../wallet/screens/parts";
import { message, text } from "../messages";
import { download } from "./download";
import { Button, Check, Dialog, Field, typed } from "./parts";

/** A key that the vault refuses within this time is offered again, so that a typo can be corrected. */
const RETRY_MILLIS = 2000;

/** The vault's questions about the recovery key, and the dialog that is asking one, if any. */
export function useRecoveryPrompts(): [RecoveryPrompts, ComponentChildren] {
  const [dialog, setDialog] = useState<ComponentChildren>();
  const [prompts] = useState<RecoveryPrompts>(() => {
    let asked = 0;
    let lastTry = "";
    const close = () => setDialog(undefined);
    return {
      keep: (key, isUnasked) =>
        new Promise<void>((resolve) =>
          setDialog(<Keep recoveryKey={key} isUnasked={isUnasked} onKept={resolve} />),
        ).finally(close),
      ask: (mistake) =>
        new Promise<string>((resolve, reject) => {
          const giveUp = () => reject(new VaultFailure("bad-input", text("recovery.givenUp")));
          function answer(key: string) {
            lastTry = key;
            setTimeout(() => {
              lastTry = "";
            }, RETRY_MILLIS);
            resolve(key);
          }
          const draft = mistake ? lastTry : "";
          setDialog(<Ask key={++asked} draft={draft} mistake={mistake} onTyped={answer} onClose={giveUp} />);
        }).finally(close),
    };
  });
  return [prompts, dialog];
}

function Keep({ recoveryKey, isUnasked, onKept }: { recoveryKey: string; isUnasked: boolean; onKept(): void }) {
  async function confirm(fields: FormData) {
    requireInput(fields.has("kept"), text("recovery.notKept"));
    onKept();
  }
  return (
    <Dialog name="keep-recovery-key" title={message("recovery.keepTitle")} action="action.continue" onSubmit={confirm}>
      {isUnasked && <p>{message("recovery.unasked")}</p>}
      <p>{message("recovery.why")}</p>
      <div class="key">
        <code translate={false}>{recoveryKey}</code>
        <div class="key-actions">
          <Button
            label="recovery.download"
            onClick={() => download(text("recovery.fileName"), text("recovery.file", { key: recoveryKey }))}
          />
        </div>
      </div>
      <Check name="kept" label="recovery.kept" hint="recovery.keptHint" />
    </Dialog>
  );
}

function Ask({
  draft,
  mistake,
  onTyped,
  onClose,
}: {
  draft: string;
  mistake: string | undefined;
  onTyped(key: string): void;
  onClose(): void;
}) {
  return (
    <Dialog
      name="ask-recovery-key"
      title={message("recovery.askTitle")}
      action="action.continue"
      onSubmit={async (fields) => onTyped(typed(fields, "recovery-key"))}
      onClose={onClose}
    >
      <p>{message("recovery.ask")}</p>
      <Field name="recovery-key" label="recovery.label" defaultValue={draft} />
      {mistake && <Alert>{mistake}</Alert>}
    </Dialog>
  );
}
