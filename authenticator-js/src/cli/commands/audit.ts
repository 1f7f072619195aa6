import type { Command } from "commander";
import type { Context } from "../context";
import type { Result } from "../output";
import { timeline, type Window } from "../timeline";
import { parseCount, parseSince } from "../values";

export function addAuditCommand(program: Command, context: Context): void {
  program
    .command("audit")
    .summary("Show the history, verified against each log's signed head")
    .description("Show what was used when, on which device and from where, verified against each log's signed head.")
    .option("--since <when>", "a span such as 7d, or a time such as 2026-03-31", (text) => parseSince(text, Date.now()))
    .option("--limit <count>", "only the latest records", parseCount)
    .action(context.action(audit));
}

async function audit(context: Context, window: Window): Promise<Result> {
  const vault = await context.unlock();
  const history = await vault.history();
  if (history.logs.some(({ problem }) => !problem)) await context.sync(vault);
  return timeline(history, window);
}
