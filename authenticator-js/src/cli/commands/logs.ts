import type { Command } from "commander";
import type { LogStatus, Move, Status } from "../../vault/reports";
import type { Context } from "../context";
import { COMMAND } from "../failure";
import { CATCH_UP, withOutcome } from "../outcome";
import type { Result } from "../output";
import { localTime, table } from "../text";
import { describeLimits } from "../values";

const STATES: Record<LogStatus["state"], string> = {
  ok: "ok",
  failing: "failing",
  behind: "lacks a revocation",
  "not-joined": "lacks this device",
};

export function addLogsCommand(program: Command, context: Context): void {
  const logs = program
    .command("logs")
    .description("List the vault's logs, or replace one")
    .action(context.action(list));
  logs
    .command("move")
    .summary("Announce that a new log will replace one")
    .description(
      "Announce that a new log will replace one. No site has to know. After the objection period, run finish-move.\n" +
        "The old log may be down, if enough others are up for a login.",
    )
    .argument("<old>", "the address of one of the vault's logs")
    .argument("<new>", "the address of a log at which you have no vault")
    .action(context.action(startMove));
  logs
    .command("finish-move")
    .description("Finish the move that this device has announced, with the recovery key")
    .action(context.action(finishMove));
  logs.command("object").description("Stop a move that any device has announced").action(context.action(object));
  logs
    .command("join")
    .description("Follow another device's move, with the recovery key")
    .argument("<url>", "the new log's address, as you know it")
    .action(context.action(join));
  logs
    .command("catch-up")
    .description("Finish an enrolment, a join or a revocation at logs that missed it")
    .action(context.action(catchUp));
  logs
    .command("forget")
    .description("Stop asking a former log, or dismiss a move that was not yours")
    .argument("<url>", "the log's address")
    .action(context.action(forget));
}

export function describeLog({ state, former, problem }: LogStatus): string {
  return `${former ? "replaced, " : ""}${state === "failing" && problem ? problem.code : STATES[state]}`;
}

export function describeThreshold({ threshold, logs }: Status): string {
  return `${threshold} of ${logs.filter(({ former }) => !former).length}`;
}

async function list(context: Context): Promise<Result> {
  return listing((await context.open()).status);
}

async function startMove(context: Context, from: string, to: string): Promise<Result> {
  const move = await (await context.open()).vault.startMove(from, to);
  return { json: { move }, lines: moveLines(move) };
}

async function finishMove(context: Context): Promise<Result> {
  const vault = await context.unlock();
  const outcome = await vault.finishMove();
  const done = listing(await context.sync(vault), "Moved.", `On each other device: ${COMMAND} logs join URL`);
  const advice = `${CATCH_UP}. If a replaced log is gone for good: ${COMMAND} logs forget URL`;
  return withOutcome(done, outcome, { advice, enough: true });
}

async function object(context: Context): Promise<Result> {
  const vault = await context.unlock();
  const outcome = await vault.objectToMove();
  return withOutcome(listing(await context.sync(vault), "The move is stopped."), outcome);
}

async function join(context: Context, url: string): Promise<Result> {
  const vault = await context.unlock();
  await vault.joinLog(url);
  return listing(await context.sync(vault));
}

async function catchUp(context: Context): Promise<Result> {
  const vault = await context.unlock();
  const outcome = await vault.catchUp();
  return withOutcome(listing(await context.sync(vault)), outcome);
}

async function forget(context: Context, url: string): Promise<Result> {
  const vault = await context.unlock();
  await vault.forgetLog(url);
  return listing(await context.sync(vault));
}

function listing(status: Status, ...news: string[]): Result {
  const { logs, threshold, usable, move } = status;
  const row = (log: LogStatus) => [
    `${log.seat}`,
    log.url,
    describeLog(log),
    log.limits ? describeLimits(log.limits) : "-",
  ];
  return {
    json: { logs, threshold, usable, move },
    lines: [
      ...table([["SEAT", "LOG", "STATE", "RATE LIMITS"], ...logs.map(row)]),
      "",
      `A login takes ${describeThreshold(status)}${usable ? "" : ", and too few can serve one now"}.`,
      ...(move ? moveLines(move) : []),
      ...news,
    ],
  };
}

function moveLines({ from, to, readyAt }: Move): string[] {
  return [`${to} is to replace ${from}.`, `Within seven days from ${localTime(readyAt)}: ${COMMAND} logs finish-move`];
}
