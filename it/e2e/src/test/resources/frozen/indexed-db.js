// An origin's IndexedDB as JSON, and back. It knows nothing of the product's code, which may come to read these records differently.

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function encode(value) {
  if (value === undefined) return { $undefined: true };
  if (typeof value === "bigint") return { $bigint: String(value) };
  if (value instanceof Uint8Array) return { $bytes: value.toBase64() };
  if (Array.isArray(value)) return value.map(encode);
  if (value === null || ["string", "boolean"].includes(typeof value) || Number.isFinite(value)) return value;
  if (Object.getPrototypeOf(value) !== Object.prototype) throw new TypeError(`A sample cannot hold ${value}`);
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, encode(member)]));
}

function decode(value) {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(decode);
  if ("$undefined" in value) return undefined;
  if ("$bigint" in value) return BigInt(value.$bigint);
  if ("$bytes" in value) return Uint8Array.fromBase64(value.$bytes);
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, decode(member)]));
}

async function dump() {
  const databases = [];
  for (const { name, version } of await indexedDB.databases()) {
    const database = await done(indexedDB.open(name));
    const stores = [];
    for (const storeName of database.objectStoreNames) {
      const store = database.transaction(storeName).objectStore(storeName);
      if (store.autoIncrement || store.indexNames.length > 0) throw new TypeError(`A sample cannot hold ${storeName}`);
      const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
      const records = keys.map((key, index) => encode({ key, value: values[index] }));
      stores.push({ name: storeName, keyPath: store.keyPath, records });
    }
    database.close();
    databases.push({ name, version, stores });
  }
  return JSON.stringify(databases, null, 2);
}

/** Makes each database anew at its recorded version, so that the product's upgrades run. */
async function restore(json) {
  for (const { name, version, stores } of JSON.parse(json)) {
    await done(indexedDB.deleteDatabase(name));
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
      for (const { name, keyPath, records } of stores) {
        const store = opening.result.createObjectStore(name, { keyPath });
        for (const { key, value } of decode(records)) store.put(value, keyPath ? undefined : key);
      }
    };
    (await done(opening)).close();
  }
}
