// Parsers for options and arguments.

import { InvalidArgumentError } from "commander";
import type { RateLimit } from "../vault/reports";
import { count } from "./text";

const UNITS = { week: 604_800, day: 86_400, hour: 3600, minute: 60, second: 1 };

export function parseCount(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("Give a whole number, from 1.");
  return Number(text);
}

/** In seconds from 1970. A time without a zone is local, as the timeline's are. */
export function parseSince(text: string, nowMs: number): number {
  const ago = secondsIn(text);
  if (ago !== undefined) return Math.floor(nowMs / 1000) - ago;
  const [, day, time = "00:00"] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?(?:Z|[+-]\d\d:\d\d)?))?$/.exec(text) ?? [];
  const moment = Date.parse(`${day}T${time}`);
  // Date.parse takes 30 February for a day in March.
  if (!day || Number.isNaN(moment) || !new Date(day).toJSON().startsWith(day)) {
    throw new InvalidArgumentError(
      "Give a span such as 90m, 12h or 7d, or a time such as 2026-03-31 or 2026-03-31T14:00.",
    );
  }
  return moment / 1000;
}

export function parseLimit(text: string): RateLimit {
  const [, logins, span = ""] = /^([1-9]\d{0,8})\/(.+)$/.exec(text) ?? [];
  const seconds = secondsIn(span);
  if (!seconds) throw new InvalidArgumentError("Give logins and a span, such as 20/1h or 100/1d.");
  return { logins: Number(logins), seconds };
}

export function describeLimits(limits: readonly RateLimit[]): string {
  return limits.map(describeLimit).join(", ") || "none";
}

function describeLimit({ logins, seconds }: RateLimit): string {
  const [unit, length] = Object.entries(UNITS).find(([, length]) => seconds % length === 0) ?? ["second", 1];
  return `${count(logins, "login")} in ${count(seconds / length, unit)}`;
}

function secondsIn(span: string): number | undefined {
  const [, number, letter] = /^(\d{0,6})([wdhms])$/.exec(span) ?? [];
  const length = Object.entries(UNITS).find(([unit]) => unit[0] === letter)?.[1];
  return length && Number(number || 1) * length;
}
