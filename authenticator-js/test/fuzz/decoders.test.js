import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { TARGETS } from "./targets";

/** `./cloakroom fuzz` sets this, and then every run tries other inputs. */
const seconds = Number(process.env.FUZZ_SECONDS ?? 0);

/** A search that is interrupted in its first run fails, so a slow target gets five seconds at least. */
function effortFor({ isSlow }) {
  if (!seconds) return { numRuns: isSlow ? 4 : 30 };
  const interruptAfterTimeLimit = Math.max((1000 * seconds) / TARGETS.length, isSlow ? 5000 : 0);
  return { seed: Date.now(), numRuns: 1e9, interruptAfterTimeLimit };
}

const EXEMPT = [
  // These fetch or load, and leave the decoding to others.
  ...["readJournal", "readTrail", "readJustPast", "readText", "readSettings"],
  // It is for points that were checked before they were stored.
  "decodeWithoutSubgroupCheck",
];

test.for(TARGETS)(
  "$decoders: damage is refused as documented",
  { timeout: 60_000 + 1000 * seconds },
  async (target) => {
    const { seeds, inputs, read, refusal } = target;
    for (const seed of seeds) await read(seed);
    let executions = 0;

    await fc.assert(
      fc.asyncProperty(inputs, async (input) => {
        executions++;
        try {
          await read(input);
        } catch (error) {
          if (![refusal ?? []].flat().some((type) => error instanceof type)) throw error;
        }
      }),
      effortFor(target),
    );

    if (seconds) console.log(`EXECUTIONS ${executions}`);
  },
);

test("every decoder has a target", () => {
  const source = new URL("../../src/", import.meta.url);
  const reached = [...EXEMPT, ...TARGETS.flatMap(({ decoders }) => decoders.split(" "))];

  const decoders = readdirSync(source, { recursive: true })
    .filter((path) => path.endsWith(".ts"))
    .map((path) => readFileSync(new URL(path, source), "utf8"))
    .flatMap((code) => code.match(/(?<=^export (?:async )?function )(?:decode|parse|read)[A-Z]\w*/gm) ?? []);

  expect(decoders).toContain("decodeRequest");
  expect(decoders.filter((name) => !reached.includes(name))).toEqual([]);
});
