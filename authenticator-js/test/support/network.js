import { vi } from "vitest";
import { PliableLog } from "./log";

export const [A, B, C, D] = ["a", "b", "c", "d"].map((name) => `${name}.example`);
export const url = (host) => `https://${host}`;
export const statesOf = async ({ vault }) => (await vault.sync()).logs.map(({ state }) => state);

const realTimeout = setTimeout;

/** Logs by host name, with one clock. A host has a log as soon as it is asked for. */
export class Network {
  logs = new Map();
  down = new Set();
  hanging = new Set();
  time = 1_800_000_000;

  at(host) {
    if (!this.logs.has(host)) this.logs.set(host, new PliableLog());
    return Object.assign(this.logs.get(host), { time: this.time });
  }

  clone() {
    const logs = new Map([...this.logs].map(([host, log]) => [host, log.clone()]));
    return Object.assign(new Network(), { logs, time: this.time });
  }

  async fetch(url, init) {
    const { host } = new URL(url);
    if (this.down.has(host)) throw new TypeError("connection refused");
    if (this.hanging.has(host)) await new Promise((resolve) => init.signal.addEventListener("abort", resolve));
    init.signal.throwIfAborted();
    return this.at(host).fetch(url, init);
  }

  /** Runs `work` while these logs are down. */
  async without(hosts, work) {
    const before = this.down;
    this.down = new Set([...before, ...hosts]);
    return work().finally(() => Object.assign(this, { down: before }));
  }

  /** Every log's requests during `work`, as far as a log can tell them apart. */
  async trafficOf(work) {
    for (const log of this.logs.values()) log.traffic = [];
    await work();
    return [...this.logs].flatMap(([host, { traffic }]) =>
      traffic.map(({ route, body }) => `${host} ${route} ${body.length}`),
    );
  }

  /** The log accepts no more requests for this route. */
  refuse(host, route, code = "unavailable") {
    const log = this.at(host);
    const honest = log.routes[route];
    log.routes[route] = () => log.refuse(code);
    return () => Object.assign(log.routes, { [route]: honest });
  }
}

/** Makes the vault's patience with a slow log twenty times shorter, until the mock is restored. */
export function hurry() {
  return vi
    .spyOn(globalThis, "setTimeout")
    .mockImplementation((run, millis, ...rest) => realTimeout(run, millis / 20, ...rest));
}
