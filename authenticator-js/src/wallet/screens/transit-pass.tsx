import type { QrCode } from "../../subscription/gate-code";
import type { TransitConsentView, TransitPassView } from "../flows/seat-ports";
import type { Choice } from "../flows/ui";
import { AuditNotice } from "./audit-notice";
import { formatDuration, message, text } from "./messages";
import { Alert } from "./parts";
import { Actions, type Question, Screen } from "./screen";
import { useLive } from "./use-live";

const QUIET_MODULES = 4;
const PIXELS_PER_MODULE = 4;

export function TransitConsent({ view: { service, audit, again }, answer }: Question<TransitConsentView, Choice>) {
  return (
    <Screen
      name="transit-consent"
      title={message("transit.title", { name: service.name })}
      onContinue={() => answer("continue")}
    >
      {again && (
        <p role="status" class="notice">
          {message("transit.ranOut")}
        </p>
      )}
      <AuditNotice terms={audit} />
      <Actions hint={message("transit.consent.next")} onCancel={() => answer("cancel")} />
    </Screen>
  );
}

export function TransitPass({ view, answer }: Question<TransitPassView, void>) {
  const { name, epoch, run } = view.service;
  const code = useLive(view.code);
  return (
    <Screen name="transit-pass" title={message("transit.title", { name })} onContinue={() => answer()}>
      {code ? <Qr code={code} /> : <Alert>{message("transit.ended")}</Alert>}
      <p>{message("transit.body", { duration: formatDuration((run + 1) * epoch) })}</p>
      <Actions hint={message("error.next.home")} />
    </Screen>
  );
}

/** Black on white in every colour scheme, since many scanners read nothing else. */
export function Qr({ code }: { code: QrCode }) {
  const side = code.size + 2 * QUIET_MODULES;
  return (
    <svg
      data-qr
      role="img"
      aria-label={text("transit.code")}
      viewBox={`0 0 ${side} ${side}`}
      width={side * PIXELS_PER_MODULE}
      shape-rendering="crispEdges"
    >
      <rect width={side} height={side} fill="#fff" />
      <path d={darkModules(code)} fill="#000" />
    </svg>
  );
}

function darkModules(code: QrCode): string {
  const positions = Array.from({ length: code.size }, (_, position) => position);
  const square = (x: number, y: number) => `M${x + QUIET_MODULES} ${y + QUIET_MODULES}h1v1h-1z`;
  return positions.flatMap((y) => positions.filter((x) => code.get(x, y)).map((x) => square(x, y))).join("");
}
