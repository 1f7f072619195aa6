import { parse } from "tldts";

/** Whether a page on `host` may use `rpId`: its own domain, or a parent that is not a public suffix. */
export function mayUseRpId(host: string, rpId: string): boolean {
  const { isIp, domain } = parse(host, { allowPrivateDomains: true });
  if (isIp) return false;
  if (rpId === host) return true;
  return domain !== null && host.endsWith(`.${rpId}`) && `.${rpId}`.endsWith(`.${domain}`);
}
