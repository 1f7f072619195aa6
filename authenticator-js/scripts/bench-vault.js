import { importBenchmark } from "./bundled.js";

await importBenchmark("vault.js");
