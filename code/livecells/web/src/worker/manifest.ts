import type { Asset, Manifest } from "../kernel/protocol";

/** The manifest with absolute addresses, given that of the site's root. */
export function located(manifest: Manifest, root: string): Manifest {
  const absolute = (path: string) => new URL(path, root).href;
  const locate = (asset: Asset) => ({ ...asset, url: absolute(asset.url) });
  return {
    wasm: locate(manifest.wasm),
    script: locate(manifest.script),
    lockFile: locate(manifest.lockFile),
    libraries: locate(manifest.libraries),
    snapshot: locate(manifest.snapshot),
    packages: locate(manifest.packages),
    imports: manifest.imports,
    packageBaseUrl: manifest.packageBaseUrl && absolute(manifest.packageBaseUrl),
  };
}
