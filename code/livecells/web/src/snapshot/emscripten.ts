/** As much of Pyodide's Emscripten module as snapshots use. None of it is a public interface. */
export interface Emscripten {
  API: {
    config: { jsglobals: unknown };
    public_api: unknown;
    getExpectedKeys(): unknown[];
    restoreSnapshot(): unknown;
  };
  GOT: Record<string, WebAssembly.Global>;
  HEAPU8: Uint8Array;
  HEAP32: Int32Array;
  wasmTable: WebAssembly.Table;
  preloadedWasm: Record<string, unknown>;
  __PyRuntime: number;
  __PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET: number;
  _sbrk(increment: number): number;
  growMemory(size: number): unknown;
  loadWebAssemblyModule(
    code: WebAssembly.Module,
    flags: object,
    path: string,
    scope: object,
  ): unknown;
  loadDynamicLibrary(path: string, flags: object, scope: object, handle: number): unknown;
}
