// Turns what ./cloakroom package has built into the folder target/release.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { VERSION } from "../../authenticator-js/scripts/version.js";
import { ROOT, read, readFolder, writeFolder } from "./files.js";
import { PRODUCTS } from "./products.js";
import { hexDigest, sbomFor } from "./sbom.js";
import { refuseTraces } from "./traces.js";
import { refuseUnlistedEmbeds } from "./unlisted.js";

const OUTPUT = join(ROOT, "target/release");

rmSync(OUTPUT, { recursive: true, force: true });
const release = { LICENSE: read("LICENSE"), ...readFolder("packaging/containers") };
for (const { name, type, ending, pack, files, parts } of PRODUCTS.map((product) => product())) {
  refuseTraces(name, files);
  refuseUnlistedEmbeds(parts);
  const content = pack(files);
  const sbom = { [`sbom/${name}-${VERSION}.cdx.json`]: sbomFor({ name, type, content, parts }) };
  refuseTraces(name, sbom);
  Object.assign(release, { [`${name}-${VERSION}.${ending}`]: content }, sbom);
}
const sums = Object.keys(release)
  .sort()
  .map((name) => `${hexDigest("sha256", release[name])}  ${name}\n`);
writeFolder(OUTPUT, { ...release, SHA256SUMS: sums.join("") });
