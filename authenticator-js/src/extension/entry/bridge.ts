import { bridgePasskeys } from "../passkeys/bridge";

if (isSecureContext) bridgePasskeys();
