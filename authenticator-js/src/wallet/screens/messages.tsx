import type { ComponentChild } from "preact";
import bundle from "../../../../themes/wallet/messages/en.json";

export type MessageKey = keyof typeof bundle;
type Values = Record<string, string>;

const PLACEHOLDER = /\{(\w+)\}/g;
const UNITS = Object.entries({ day: 86_400, hour: 3600, minute: 60 });

/** A message as plain text, for attributes and files. */
export function text(key: MessageKey, values: Values = {}): string {
  return bundle[key].replace(PLACEHOLDER, (placeholder, name) => values[name] ?? placeholder);
}

/** A message for the page. Each value is isolated, so that right-to-left text in it cannot reorder the sentence. */
export function message(key: MessageKey, values: Record<string, ComponentChild> = {}): ComponentChild[] {
  return bundle[key].split(PLACEHOLDER).map((part, index) => (index % 2 ? <bdi>{values[part]}</bdi> : part));
}

export function formatTime(seconds: number): string {
  return new Date(seconds * 1000).toLocaleString(text("app.locale"), { dateStyle: "long", timeStyle: "short" });
}

export function formatCount(count: number): string {
  return count.toLocaleString(text("app.locale"));
}

/** To the second, since an epoch may last only 15. */
export function formatMoment(seconds: number): string {
  return new Date(seconds * 1000).toLocaleString(text("app.locale"), { dateStyle: "medium", timeStyle: "medium" });
}

/** In the largest unit that gives a whole number. */
export function formatDuration(seconds: number): string {
  const [unit, length] = UNITS.find(([, size]) => seconds % size === 0) ?? ["second", 1];
  return (seconds / length).toLocaleString(text("app.locale"), { style: "unit", unit, unitDisplay: "long" });
}

export function formatDate(isoDate: string): string {
  return new Date(`${isoDate}T00:00:00Z`).toLocaleDateString(text("app.locale"), {
    dateStyle: "long",
    timeZone: "UTC",
  });
}
