import { type PyodideAPI, version } from "pyodide";
import type { Asset, Manifest } from "../kernel/protocol";
import { immutableFetch } from "../offline/immutable";
import { link, SETTINGS } from "../snapshot/layout";
import { restore } from "../snapshot/restore";
import { compileInterpreter, compileLibraries, loadWith } from "./compiled";
import { Downloads, explainFailure } from "./downloads";
import { install, readArchive } from "./files";
import { postponeFinalizers } from "./finalizers";

const PYODIDE_PACKAGES = `https://cdn.jsdelivr.net/pyodide/v${version}/full/`;
const IS_WEBKIT = /AppleWebKit(?!.*Chrome\/)/.test(navigator.userAgent);
/** Without new seeds, every reader would draw the same "random" numbers from the snapshot. */
const WAKE = `
import numpy, random, sitecustomize
numpy.random.seed()
random.seed()
sitecustomize.withdraw()`;

/** Start Python. The snapshot is downloaded while the code that it belongs to is set up. */
export async function boot(
  { wasm, script, lockFile, libraries, snapshot, packages, imports, packageBaseUrl }: Manifest,
  onProgress: (fraction: number) => void,
): Promise<PyodideAPI> {
  if (IS_WEBKIT) postponeFinalizers();
  const assets = [wasm, script, lockFile, libraries, snapshot, packages];
  const fetchOnce = await immutableFetch(assets.map(({ url }) => url));
  const downloads = new Downloads(assets, fetchOnce, onProgress);
  const request = (archive: Asset) => {
    const files = downloads.open(archive).then(readArchive).catch(explainFailure);
    files.catch(() => {}); // A failure is reported when the files are wanted.
    return files;
  };
  const libraryFiles = request(libraries);
  // Pyodide's loader hangs on a failed download, so it begins only when it has all that it needs.
  const [interpreter, createModule, lockFileContents, compiled] = await Promise.all([
    request(wasm).then(compileInterpreter),
    downloads.open(script, "text/javascript").then(importDefault),
    downloads.open(lockFile).then((file) => file.text()),
    libraryFiles.then(compileLibraries),
  ]).catch(explainFailure);

  const [snapshotFiles, packageFiles] = [request(snapshot), request(packages)];
  const pyodide = await loadWith(interpreter, {
    ...SETTINGS,
    lockFileContents,
    packageBaseUrl: packageBaseUrl || PYODIDE_PACKAGES,
    stdin: () => null,
    // Any snapshot keeps Pyodide from starting Python. The real one need not have arrived yet.
    _loadSnapshot: new Uint8Array(),
    async createPyodideModule(settings) {
      const module = await createModule(settings);
      const layout = link(module, compiled);
      install(module.FS, await libraryFiles, libraries.url);
      install(module.FS, await packageFiles, packages.url);
      restore(module, layout, await snapshotFiles);
      return module;
    },
  });

  pyodide.runPython(WAKE);
  for (const name of imports) pyodide.pyimport(name);
  // WebKit ends a worker only when it next runs JavaScript, as Python does to look for interrupts.
  if (IS_WEBKIT) pyodide.setInterruptBuffer(new Int32Array(1));
  return pyodide;
}

async function importDefault(file: Response) {
  const url = URL.createObjectURL(await file.blob());
  const module = await import(url).finally(() => URL.revokeObjectURL(url));
  return module.default;
}
