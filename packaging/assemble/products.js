// Each product gives its files, the parts that its bill of materials lists, and how it is packed.
import { unzipSync } from "fflate";
import { VERSION } from "../../authenticator-js/scripts/version.js";
import { bundledIn, javaParts, npmParts } from "./components.js";
import { json, read, readFolder, readJson, tarball, under, zip } from "./files.js";
import { noticesFor } from "./notices.js";
import { hexDigest } from "./sbom.js";
import { refuseUnlistedCode } from "./unlisted.js";

const WITH_API = [
  "relying-party-adapter",
  "relying-party-adapter/spring",
  "relying-party-adapter/quarkus",
  "card-terminal",
];
const LIBRARIES = ["core", "card-terminal/applet", ...WITH_API];

const asTarball = (name) => ({ name, ending: "tar.gz", pack: (files) => tarball(`${name}-${VERSION}`, files) });
const legal = (parts) => ({ LICENSE: read("LICENSE"), "THIRD-PARTY-NOTICES.txt": noticesFor(parts) });
/** The commands' help refers to it. */
const manual = () => ({ "README.md": read("README.md"), ...under("docs", readFolder("docs")) });

function launcher(command, jar) {
  const script = read("packaging/launcher.sh").toString().replace("@COMMAND@", command).replace("@JAR@", jar);
  return { [`bin/${command}`]: Buffer.from(script) };
}

function providerJar() {
  const parts = [...bundledIn("keycloak-extension"), ...npmParts("wallet", "login")];
  const jar = unzipSync(read("keycloak-extension/target/cloakroom-keycloak.jar"));
  refuseUnlistedCode("cloakroom-keycloak", jar, parts);
  const files = { ...jar, ...under("META-INF", legal(parts)) };
  return { name: "cloakroom-keycloak", type: "library", ending: "jar", pack: zip, files, parts };
}

/** Maven fetches the libraries' dependencies, so their bill lists those, and no notices are due. */
function mavenRepository() {
  const files = { LICENSE: read("LICENSE") };
  const parts = new Map();
  for (const module of LIBRARIES) {
    const found = javaParts(module);
    for (const part of found) if (!parts.has(part.component.purl)) parts.set(part.component.purl, part);
    const { name } = found[0].component;
    const stem = `${name}-${VERSION}`;
    const jars = ["", "-sources", ...(WITH_API.includes(module) ? ["-javadoc"] : [])].map(
      (kind) => `${stem}${kind}.jar`,
    );
    for (const [file, built] of [[`${stem}.pom`, "flattened.pom"], ...jars.map((jar) => [jar, jar])]) {
      const path = `org/cloakroom/${name}/${VERSION}/${file}`;
      files[path] = read(`${module}/target/${built}`);
      for (const hash of ["sha1", "sha256"]) files[`${path}.${hash}`] = Buffer.from(hexDigest(hash, files[path]));
    }
  }
  return { ...asTarball("cloakroom-maven"), type: "library", files, parts: [...parts.values()] };
}

function log() {
  const app = readFolder("log-service/target/quarkus-app");
  const jars = Object.keys(app).filter((path) => path.startsWith("lib/"));
  const holds = (jar, { group, name, version }) => jar.includes(`/${group}.${name}-${version}`);
  // Quarkus chooses the jars, and may differ from Maven.
  const [own, ...resolved] = bundledIn("log-service");
  const parts = [own, ...resolved.filter(({ component }) => jars.some((jar) => holds(jar, component)))];
  const unlisted = jars.filter((jar) => !parts.some(({ component }) => holds(jar, component)));
  if (unlisted.length > 0) throw new Error(`Declare these as dependencies of the log: ${unlisted.join(", ")}`);
  const files = { ...launcher("cloakroom-log", "quarkus-run.jar"), ...under("lib", app), ...legal(parts), ...manual() };
  return { ...asTarball("cloakroom-log"), type: "application", files, parts };
}

function commandLine() {
  const parts = [...bundledIn("cli"), ...npmParts("wallet")];
  const jar = read("cli/target/cloakroom-cli.jar");
  refuseUnlistedCode("cloakroom-cli", unzipSync(jar), parts);
  const files = {
    ...launcher("cloakroom", "cloakroom-cli.jar"),
    "lib/cloakroom-cli.jar": jar,
    ...under("lib/wallet", readFolder("authenticator-js/dist/wallet")),
    ...legal(parts),
    ...manual(),
  };
  return { ...asTarball("cloakroom-cli"), type: "application", files, parts };
}

function browserExtension() {
  const parts = npmParts("extension");
  const files = { ...readFolder("authenticator-js/dist/extension"), ...legal(parts) };
  return { name: "cloakroom-extension", type: "application", ending: "zip", pack: zip, files, parts };
}

function npmPackage() {
  const parts = npmParts("vault");
  const { license, engines } = readJson("authenticator-js/package.json");
  const manifest = {
    name: "@cloakroom/vault",
    version: VERSION,
    description: "Passwords and one-time codes that no device can use without leaving a record",
    license,
    engines,
    bin: { "cloakroom-vault": "bin/vault.cjs" },
  };
  const files = {
    "package.json": json(manifest),
    "bin/vault.cjs": read("authenticator-js/dist/vault/vault.cjs"),
    ...legal(parts),
    ...manual(),
  };
  return {
    name: "cloakroom-vault",
    type: "application",
    ending: "tgz",
    pack: (all) => tarball("package", all),
    files,
    parts,
  };
}

export const PRODUCTS = [providerJar, mavenRepository, log, commandLine, browserExtension, npmPackage];
