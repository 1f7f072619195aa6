import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** Imports a file of bench/. Node 20 cannot import TypeScript, so it is bundled first. */
export async function importBenchmark(name) {
  const bundled = new URL(`../dist/bench/${name}`, import.meta.url);
  await build({
    entryPoints: [fileURLToPath(new URL(`../bench/${name}`, import.meta.url))],
    outfile: fileURLToPath(bundled),
    bundle: true,
    format: "esm",
    platform: "node",
    external: ["@mattrglobal/pairing-crypto"],
  });
  return import(bundled);
}
