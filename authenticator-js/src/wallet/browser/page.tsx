import { type ComponentChild, Fragment, render } from "preact";
import { formatRecoveryKey } from "../../credential/recovery-key";
import type { Bytes } from "../../encoding/bytes";
import type { KeyEntry, Ui } from "../flows/ui";
import { CannotSatisfy } from "../screens/cannot-satisfy";
import { Consent } from "../screens/consent";
import { DeviceStep } from "../screens/device-step";
import { Devices } from "../screens/devices";
import { EnterCode } from "../screens/enter-code";
import { ErrorScreen } from "../screens/error";
import { History, ReadingHistory } from "../screens/history";
import { Home } from "../screens/home";
import { LockSetup, Unlock } from "../screens/lock";
import { NeedsLogin, StrictBlocked } from "../screens/needs-login";
import { PlainOidc } from "../screens/plain-oidc";
import { savedAs } from "../screens/recovery-key";
import { ReplaceSecret } from "../screens/replace-secret";
import { Restore } from "../screens/restore";
import { SaveRecoveryKey } from "../screens/save-recovery-key";
import { Working } from "../screens/screen";
import { SeatScreen } from "../screens/seat";
import { SeatConsent, SeatInUse, SeatNotEntitled } from "../screens/seat-offer";
import { TransitConsent, TransitPass } from "../screens/transit-pass";
import type { PinnedAccount } from "../storage/account";
import { postToSite } from "./navigation";
import { offerPassword } from "./password-manager";
import { openServiceWindow } from "./service-window";

const forever = () => new Promise<never>(() => undefined);

let screensShown = 0;

/** The document, for one run of the wallet. Once closed, it leaves that run waiting for ever at its next step. */
export class Page implements Ui {
  /** While it is on, no recovery key is offered to the password manager, which may share the profile with the wallet. */
  lock = { isOn: false };
  private closed = false;

  constructor(private readonly container: Element) {
    this.show(<Working />);
  }

  get isClosed(): boolean {
    return this.closed;
  }

  close(): void {
    this.closed = true;
  }

  needsLogin: Ui["needsLogin"] = (view) => this.ask((answer) => <NeedsLogin view={view} answer={answer} />);
  strictBlocked: Ui["strictBlocked"] = (view) => this.ask((answer) => <StrictBlocked view={view} answer={answer} />);
  saveRecoveryKey: Ui["saveRecoveryKey"] = (view) =>
    this.ask((answer) => <SaveRecoveryKey view={view} hasLock={this.lock.isOn} answer={answer} />);
  restore: Ui["restore"] = (view) => this.ask((answer, fail) => <Restore view={view} answer={answer} fail={fail} />);
  deviceStep: Ui["deviceStep"] = (view) => this.ask((answer) => <DeviceStep view={view} answer={answer} />);
  enterCode: Ui["enterCode"] = (view) => this.ask((answer) => <EnterCode view={view} answer={answer} />);
  devices: Ui["devices"] = (view) => this.ask((answer) => <Devices view={view} answer={answer} />);
  replaceSecret: Ui["replaceSecret"] = (view) => this.ask((answer) => <ReplaceSecret view={view} answer={answer} />);
  consent: Ui["consent"] = (view) => this.ask((answer) => <Consent view={view} answer={answer} />);
  cannotSatisfy: Ui["cannotSatisfy"] = (view) => this.ask((answer) => <CannotSatisfy view={view} answer={answer} />);
  plainOidc: Ui["plainOidc"] = (view) => this.ask((answer) => <PlainOidc view={view} answer={answer} />);
  home: Ui["home"] = (view) => this.ask((answer, fail) => <Home view={view} answer={answer} fail={fail} />);
  unlock: Ui["unlock"] = (view) => this.ask((answer) => <Unlock view={view} answer={answer} />);
  lockSetup: Ui["lockSetup"] = (view) => this.ask((answer) => <LockSetup view={view} answer={answer} />);
  seatConsent: Ui["seatConsent"] = (view) => this.ask((answer) => <SeatConsent view={view} answer={answer} />);
  seatNotEntitled: Ui["seatNotEntitled"] = (view) =>
    this.ask((answer) => <SeatNotEntitled view={view} answer={answer} />);
  seatInUse: Ui["seatInUse"] = (view) => this.ask((answer) => <SeatInUse view={view} answer={answer} />);
  seat: Ui["seat"] = (view) => this.ask((answer) => <SeatScreen view={view} answer={answer} />);
  transitPass: Ui["transitPass"] = (view) => this.ask((answer) => <TransitPass view={view} answer={answer} />);
  transitConsent: Ui["transitConsent"] = (view) => this.ask((answer) => <TransitConsent view={view} answer={answer} />);
  history: Ui["history"] = (view) => this.ask((answer) => <History view={view} answer={answer} />);
  readingHistory: Ui["readingHistory"] = (progress) => this.show(<ReadingHistory {...progress} />);
  error: Ui["error"] = (view) => this.ask((answer) => <ErrorScreen view={view} answer={answer} />);

  openServiceWindow = openServiceWindow;

  offerToPasswordManager(account: PinnedAccount & KeyEntry): void {
    if (!this.lock.isOn) offerPassword(savedAs(account), formatRecoveryKey(account.secret.recoveryKey));
  }

  askToKeepStorage(): void {
    // Not awaited: Firefox asks the user, and the wallet works whatever the answer.
    navigator.storage?.persist?.().catch(() => undefined);
  }

  goToLogin(url: string): Promise<never> {
    if (!this.closed) location.assign(url);
    return forever();
  }

  postToSite(origin: string, response: Bytes): Promise<never> {
    return this.closed ? forever() : postToSite(origin, response);
  }

  sleep(seconds: number): Promise<void> {
    return new Promise((resolve) => setTimeout(() => this.closed || resolve(), seconds * 1000));
  }

  private ask<T>(screen: (answer: (value: T) => void, fail: (error: unknown) => void) => ComponentChild): Promise<T> {
    return new Promise((resolve, reject) => {
      const answer = (value: T) => {
        if (this.closed) return;
        this.show(<Working />);
        resolve(value);
      };
      this.show(screen(answer, reject));
    });
  }

  private show(screen: ComponentChild): void {
    // A new key each time, so that no ticked box survives from one question to the next.
    if (!this.closed) render(<Fragment key={++screensShown}>{screen}</Fragment>, this.container);
  }
}
