// A `PliableLog`'s routes for objections, limits and deletion.
import { fromBase64Url, toBase64Url } from "../../src/encoding/bytes";
import { Writer } from "../../src/encoding/writer";
import { systemRandom as random } from "../../src/groups/random";

const DAY = 86_400;

export function safeguardRoutes(log) {
  return {
    "POST /objections": ({ batch, handover }, call) => {
      const detail = batch ?? (handover ? log.data.handover.to : "");
      log.data.batches = log.data.batches.filter(({ id }) => id !== batch);
      if (!batch) log.data[handover ? "handover" : "deletesAt"] = null;
      return log.step(9, call, fromBase64Url(detail));
    },
    "PUT /policy": ({ limits }, call) => {
      log.data.limits = limits;
      return log.step(10, call);
    },
    "POST /deletion": () => {
      log.data.deletesAt ??= log.time + DAY;
      log.record(
        13,
        { id: random(32), device: toBase64Url(new Uint8Array(16)) },
        new Writer().u64(log.data.deletesAt).bytes(),
      );
      return { deletesAt: log.data.deletesAt };
    },
  };
}
