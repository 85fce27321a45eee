// Which build of the engine this browser can run. An iPhone before iOS 16.4 has no SIMD.

/** A module with one function type, which returns a vector. */
const SIMD_MODULE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b];

/** Its sizes, in pages, are those that apps/wasm/CMakeLists.txt gives the linker. */
export function sharedMemory(): WebAssembly.Memory {
  return new WebAssembly.Memory({ initial: 128, maximum: 16384, shared: true });
}

/** Even on an isolated page, WebKitGTK shares no memory, and a phone may refuse so much. */
export function canUseThreads(): boolean {
  try {
    return (
      crossOriginIsolated &&
      navigator.hardwareConcurrency > 1 &&
      sharedMemory().buffer instanceof SharedArrayBuffer
    );
  } catch {
    return false;
  }
}

export function engineFile(threads = false): string {
  if (!WebAssembly.validate(Uint8Array.from(SIMD_MODULE))) return 'spearhit-plain.wasm';
  return threads ? 'spearhit-threads.wasm' : 'spearhit.wasm';
}
