import { decodeTrailHead } from "../../audit/trail-head";
import { readTrailRecord } from "../../audit/trail-record";
import { proveReading } from "../../audit/visit";
import type { Bytes } from "../../encoding/bytes";
import { fieldsOf } from "../../log/transport";
import { Failure } from "../failure";
import type { Reading } from "../history/verdict";
import type { Environment } from "./environment";
import type { LogVisit } from "./log-visit";

const PAGE_SIZE = 500;
export const MOST_RECORDS = 200_000;

/** Every record up to the first head that the log gives. Only the whole trail shows that an old record has changed. */
export async function readTrail(env: Environment, log: LogVisit): Promise<Reading> {
  const { head, records, time } = await readPage(env, log, 0);
  if (head.size > MOST_RECORDS) throw new Failure("logTooLong");
  for (let added = records.length; added > 0 && records.length < head.size; ) {
    env.ui.readingHistory({ read: records.length, size: head.size });
    const page = await readPage(env, log, records.length);
    records.push(...page.records);
    added = page.records.length;
  }
  return { head, records: records.slice(0, head.size), time };
}

function readPage(env: Environment, log: LogVisit, from: number) {
  return log.call("readings", async (visitor) => ({
    message: proveReading(visitor, from, env.random),
    read(answer: Bytes) {
      const json = fieldsOf(answer);
      const records = json.objects("records", 0, PAGE_SIZE).map((record) => readTrailRecord(record, log.trail.owner));
      const head = decodeTrailHead(json.bytes("head"), log.trail);
      return { head, records, time: visitor.time };
    },
  }));
}
