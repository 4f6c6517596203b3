const CACHE = "livecells-files";
/** Splits an address around the hash that ends its folder's name. */
const HASHED_FOLDER = /^(.*)-([0-9a-f]{12})\//;

/** Keep a file, and drop earlier versions of its folder. A download that breaks off keeps nothing. */
async function keep(url: string, response: Response): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.put(url, response);
  const [, folder, hash] = url.match(HASHED_FOLDER) ?? [];
  for (const kept of await cache.keys()) {
    const [, keptFolder, keptHash] = kept.url.match(HASHED_FOLDER) ?? [];
    if (keptFolder === folder && keptHash !== hash) await cache.delete(kept);
  }
}

/**
 * Gives a fetch that downloads each of these content-hashed files at most once, whatever caching
 * headers the host sends. Where storage is missing, blocked or full, it is a plain fetch.
 *
 * Storage is consulted first, so that a later request leaves at once, even from a busy worker.
 */
export async function immutableFetch(urls: string[]): Promise<(url: string) => Promise<Response>> {
  const lookUp = (url: string) => globalThis.caches?.match(url).catch(() => undefined);
  const found = await Promise.all(urls.map(lookUp));
  return async (url) => {
    const kept = found[urls.indexOf(url)];
    if (kept) return kept;
    const response = await fetch(url);
    if (response.ok && globalThis.caches) keep(url, response.clone()).catch(() => {});
    return response;
  };
}
