// What is kept on the device between visits: each tool's files, typed work and answers.

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function finished(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  const request = indexedDB.open("xlfuncs");
  request.onupgradeneeded = () => request.result.createObjectStore("files");
  return finished(request);
}

const database = open();

/** @param {IDBTransactionMode} mode */
async function fileStore(mode) {
  return (await database).transaction("files", mode).objectStore("files");
}

// A private window may keep nothing, and a full disk no more. The page then works without.

/**
 * Small things are written at once, so that a reload straight after a key press loses nothing.
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  try {
    localStorage.setItem(`xlfuncs:${key}`, JSON.stringify(value));
  } catch {
    return;
  }
}

/** @param {string} key */
export function kept(key) {
  try {
    return JSON.parse(localStorage.getItem(`xlfuncs:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} tool
 * @param {import("./engine.js").SentFile[]} files
 */
export async function keepFiles(tool, files) {
  await fileStore("readwrite")
    .then((store) => finished(store.put(files, tool)))
    .catch(() => null);
}

/**
 * @param {string} tool
 * @returns {Promise<import("./engine.js").SentFile[]>}
 */
export async function keptFiles(tool) {
  const files = fileStore("readonly").then((store) => finished(store.get(tool)));
  return (await files.catch(() => null)) ?? [];
}

export async function forgetAll() {
  // Other sites may share this origin, as on GitHub Pages.
  const ours = Object.keys(localStorage).filter((key) => key.startsWith("xlfuncs"));
  ours.forEach((key) => localStorage.removeItem(key));
  await finished((await fileStore("readwrite")).clear());
}
