// A `PliableLog`'s routes for one-time codes, written from docs/protocol/totp.md.
import { fromBase64Url, toBase64Url } from "../../src/encoding/bytes";
import { Reader } from "../../src/encoding/reader";
import { frame, Writer } from "../../src/encoding/writer";
import { systemRandom as random } from "../../src/groups/random";
import { answerCodeLogin, beginPreparation, readCodeLogin } from "./code-log";

export function codeRoutes(log) {
  return {
    "POST /codes/shares": (body) =>
      Reader.message(body, (reader) => {
        log.requireCurrent(reader.u32());
        for (let left = reader.u32(); left > 0; left--) {
          const [id, share] = [toBase64Url(reader.raw(16)), reader.raw(144)];
          log.data.codes[id] = log.data.codes[id] ? log.refuse("exists") : share;
        }
        return new Uint8Array();
      }),
    "POST /codes/preparations": async (body, { device }) => {
      const [id, suite, step, message] = Reader.message(body, (reader) => [
        reader.raw(16),
        reader.u8(),
        reader.u8(),
        reader.rest(),
      ]);
      if (step === 0) {
        for (const [other, begun] of log.preparations)
          if (begun.device === device && begun.step < 4) log.preparations.delete(other);
        const context = frame([log.account, fromBase64Url(device), id, Uint8Array.of(suite)]);
        log.preparations.set(toBase64Url(id), { device, step, garbler: beginPreparation(suite, context, random) });
      }
      const preparation = log.preparations.get(toBase64Url(id));
      if (preparation?.step !== step) log.refuse("preparation");
      preparation.step++;
      return Writer.versioned()
        .raw(await preparation.garbler.next(message))
        .bytes();
    },
    "POST /codes/login": async (body, call) => {
      const [epoch, id, login] = Reader.message(body, (reader) => [
        reader.u32(),
        toBase64Url(reader.raw(16)),
        readCodeLogin(reader.rest()),
      ]);
      log.requireCurrent(epoch);
      if (Math.abs(login.time - log.time) > 30) log.refuse("clock");
      const { garbler } = log.preparations.get(id) ?? log.refuse("preparation");
      log.preparations.delete(id);
      log.record(20, call, login.record);
      const answer = await answerCodeLogin(garbler, login, (wanted) => log.data.codes[toBase64Url(wanted)], random);
      return Writer.versioned().raw(log.head()).raw(answer).bytes();
    },
  };
}
