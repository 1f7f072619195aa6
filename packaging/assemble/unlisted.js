// Holds what is in a package against its bill of materials, from which its notices are also made.
const CODE = /\.(class|so|dll|dylib|jnilib)$/;
const MAVEN_MARK = /^META-INF\/maven\/[^/]+\/([^/]+)\/pom\.properties$/;

/** Throws if a merged jar has a class or a native library that is neither ours nor in one of its parts. */
export function refuseUnlistedCode(product, jar, parts) {
  const listed = new Set(parts.flatMap(({ entries = [] }) => entries));
  const unlisted = Object.keys(jar)
    .map((name) => name.replace("org/cloakroom/shaded/", "com/"))
    .filter((name) => CODE.test(name) && !name.startsWith("org/cloakroom/") && !listed.has(name));
  if (unlisted.length > 0) throw new Error(`The bill of ${product} does not account for ${unlisted[0]}`);
}

/** Throws if a library has merged another Maven artifact into its jar, and third-party.json does not say so. */
export function refuseUnlistedEmbeds(parts) {
  const problems = parts.flatMap(({ component: { name, purl, components = [] }, entries = [] }) => {
    const known = [name, ...components.map((inner) => inner.name.toLowerCase())];
    const inside = entries.flatMap((entry) => MAVEN_MARK.exec(entry)?.[1] ?? []);
    return inside.filter((artifact) => !known.includes(artifact)).map((artifact) => `${purl} embeds ${artifact}`);
  });
  if (problems.length > 0) throw new Error(`Complete packaging/third-party.json:\n${problems.join("\n")}`);
}
