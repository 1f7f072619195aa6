import { importBenchmark } from "./bundled.js";

const { measure } = await importBenchmark("sign-on.js");
console.log(JSON.stringify(await measure(new URL("../dist/wallet/", import.meta.url))));
