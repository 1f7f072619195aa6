import type { Command } from "commander";
import type { Device, Status } from "../../vault/reports";
import type { Context } from "../context";
import { COMMAND, Failure } from "../failure";
import { findById, takingId } from "../lookup";
import { CATCH_UP, withOutcome } from "../outcome";
import type { Result } from "../output";
import { localTime, table } from "../text";

export function addDeviceCommands(program: Command, context: Context): void {
  const devices = program
    .command("devices")
    .description("List your devices, or revoke one")
    .action(context.action(list));
  takingId(devices.command("revoke"), "<device>", "its name or id")
    .summary("Cut a device off")
    .description(
      "Cut a device off, and renew the keys so that its copy of them is worthless. Takes a fresh login.\n" +
        "Name this device to cut off a copy of it. That also takes the recovery key.",
    )
    .option("--new-recovery-key", "also replace the recovery key, if a thief may have seen it")
    .action(context.action(revoke));
  program.command("rejoin").description("Bring this device back after it was revoked").action(context.action(rejoin));
}

async function list(context: Context): Promise<Result> {
  return listing((await context.open()).status);
}

async function revoke(context: Context, wanted: string, options: { newRecoveryKey?: boolean }): Promise<Result> {
  const { vault, status } = await context.open();
  const device = findDevice(status.devices, wanted);
  context.output.note(`Revoking ${device.isThisDevice ? "every copy of " : ""}${nameOf(device)}.`);
  const { lockedOut, ...outcome } = await vault.revoke(device.id, options);
  const done = device.isThisDevice
    ? "This device has a new key, and its old one is revoked."
    : `Revoked ${nameOf(device)}.`;
  const lines = [
    lockedOut ? done : "The revoked device STILL WORKS, because the logs that were missed are enough for a login.",
    `Passwords that it has opened still work at their sites. To see which: ${COMMAND} audit`,
  ];
  const json = { revoked: { ...device, state: "revoked" }, lockedOut };
  return withOutcome({ json, lines }, outcome, { advice: CATCH_UP, enough: lockedOut });
}

async function rejoin(context: Context): Promise<Result> {
  const vault = await context.unlock();
  const outcome = await vault.rejoin();
  const status = await context.sync(vault);
  return withOutcome(listing(status), outcome, { enough: status.usable });
}

function findDevice(devices: readonly Device[], wanted: string): Device {
  // A thief chooses their device's name, so a name must not stand in for another device's id.
  const byId = devices.some(({ id }) => id.startsWith(wanted) && wanted.length >= 4);
  const named = byId ? [] : devices.filter(({ name, state }) => name === wanted && state !== "revoked");
  if (named.length > 1) {
    const message = `${named.length} devices are called ${wanted}. Give the id.`;
    throw new Failure("ambiguous", message, deviceTable(named), { candidates: named });
  }
  if (!byId && named.length === 0) {
    throw new Failure("not-found", `No device in use has the name or id ${wanted}.`, deviceTable(devices));
  }
  const device = named[0] ?? findById(devices, wanted, "device", "devices");
  if (device.state === "revoked") throw new Failure("bad-input", `${nameOf(device)} is already revoked.`);
  return device;
}

function listing({ devices }: Status): Result {
  return { json: { devices }, lines: deviceTable(devices) };
}

function deviceTable(devices: readonly Device[]): string[] {
  const row = ({ id, name, state, addedAt, isThisDevice }: Device) => [
    id,
    isThisDevice ? "this device" : state,
    localTime(addedAt),
    name ?? "(unknown)",
  ];
  return table([["ID", "STATE", "ADDED", "NAME"], ...devices.map(row)]);
}

function nameOf({ id, name }: Device): string {
  return `${name ?? "an unknown device"} (${id})`;
}
