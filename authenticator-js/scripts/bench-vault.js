import { importBenchmark } from "./bundled.js";

await importBenchmark("passkey-login.js");
