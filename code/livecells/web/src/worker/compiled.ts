/** Compile the WebAssembly in the start-up archives, and have Pyodide use it. */

import type { Unzipped } from "fflate";
import { loadPyodide, type PyodideAPI } from "pyodide";
import { type Library, pinAddresses } from "../snapshot/layout";
import { readJson } from "./files";

interface Interpreter {
  module: WebAssembly.Module;
  addresses: Record<string, number>;
}

/** An address under which any name can be fetched without a request. */
const NOWHERE = "data:,";

const compile = (code: Uint8Array) => WebAssembly.compile(code as BufferSource);

export async function compileInterpreter(files: Unzipped): Promise<Interpreter> {
  return { module: await compile(files.wasm), addresses: readJson(files["addresses.json"]) };
}

/** The archive lists them in the order in which the snapshot linked them. */
export function compileLibraries(files: Unzipped): Promise<Library[]> {
  const paths = Object.keys(files).filter((path) => path.endsWith(".so"));
  return Promise.all(
    paths.map(async (path) => ({ path: `/${path}`, code: await compile(files[path]) })),
  );
}

/** Pyodide has no option to take a compiled module, so its one attempt to make its own gets ours. */
export function loadWith(
  { module, addresses }: Interpreter,
  options: Parameters<typeof loadPyodide>[0],
): Promise<PyodideAPI> {
  return new Promise((resolve, reject) => {
    const original = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (_source, imports = {}) => {
      WebAssembly.instantiateStreaming = original;
      const instantiating = WebAssembly.instantiate(module, imports);
      instantiating.catch(reject);
      const instance = await instantiating;
      pinAddresses(imports, addresses);
      return { module, instance };
    };
    loadPyodide({ ...options, indexURL: NOWHERE, stdLibURL: NOWHERE }).then(resolve, reject);
  });
}
