// What a package holds of other people's code. Each part has its CycloneDX `component`, the `texts` of its licences and
// notices, and the purls that it `dependsOn`.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { ROOT, read, readJson } from "./files.js";

const LEGAL_FILE = /(^|\/)[\w-]*(licen[cs]e|notice|copying|copyright)[^/]*(?<!\.(class|java|js|xml|json))$/i;
const KNOWN = readJson("packaging/third-party.json");
const LOCK = readJson("authenticator-js/package-lock.json").packages;

/** A module and what Maven resolves for it at run time. The module itself comes first. */
export function javaParts(module) {
  const bom = readJson(`${module}/target/bom.json`);
  const edges = new Map(bom.dependencies.map(({ ref, dependsOn }) => [ref, dependsOn]));
  return [bom.metadata.component, ...(bom.components ?? [])].map((found) => {
    const { group, name, version, scope, purl, hashes, licenses, externalReferences = [] } = found;
    // The other references name the repositories and build servers of its makers.
    const website = externalReferences.filter(({ type }) => type === "website");
    const component = { group, name, version, scope, purl, hashes, licenses, externalReferences: website };
    return part(`${group}:${name}`, component, edges.get(purl));
  });
}

/** Those of a module's parts that it bundles, each with the licences and notices in its jar, and the names of its `entries`. */
export function bundledIn(module) {
  const jars = read(`${module}/target/jars.txt`).toString().split(":");
  return javaParts(module).flatMap((one) => {
    const { group, name, version } = one.component;
    if (group === "org.cloakroom") return one;
    // The plugin's bill also has what Keycloak provides, if another dependency asks for it.
    const jar = jars.find((path) => path.includes(join(...group.split("."), name, version, "/")));
    if (!jar) return [];
    const entries = [];
    const legal = unzipSync(read(jar), { filter: ({ name }) => entries.push(name) && LEGAL_FILE.test(name) });
    return { ...one, entries, texts: Object.values(legal).map((text) => strFromU8(text)) };
  });
}

/** The packages whose code the bundler put into these products. */
export function npmParts(...products) {
  const folders = new Set(products.flatMap((product) => readJson(`authenticator-js/dist/packages/${product}.json`)));
  return [...folders].sort().map((folder) => {
    const path = `authenticator-js/${folder}`;
    const { name, version, license } = readJson(`${path}/package.json`);
    const purl = `pkg:npm/${name.replace("@", "%40")}@${version}`;
    const digest = Buffer.from(LOCK[folder].integrity.replace("sha512-", ""), "base64").toString("hex");
    const hashes = [{ alg: "SHA-512", content: digest }];
    const legal = readdirSync(join(ROOT, path)).filter((file) => LEGAL_FILE.test(file));
    const texts = legal.sort().map((file) => read(`${path}/${file}`).toString());
    return { ...part(name, { name, version, purl, hashes, licenses: licensesOf(license) }), texts };
  });
}

/** Adds what third-party.json knows and the part does not say: its licence, its owner, and the code inside it. */
function part(key, found, dependsOn = []) {
  const { license, copyright, embeds } = KNOWN[key] ?? {};
  const components = embeds?.map((inner) => ({
    type: "library",
    name: inner.name,
    copyright: inner.copyright,
    licenses: licensesOf(inner.license),
    externalReferences: [{ type: "website", url: inner.website }],
  }));
  const licenses = license ? licensesOf(license) : found.licenses;
  const component = { type: "library", "bom-ref": found.purl, ...found, licenses, copyright, components };
  return { component, dependsOn, texts: [] };
}

function licensesOf(spdx) {
  return spdx.includes(" ") ? [{ expression: spdx }] : [{ license: { id: spdx } }];
}
