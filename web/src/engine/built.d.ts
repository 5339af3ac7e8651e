// What emscripten builds.
declare module "@built/engine.js" {
  export interface Exports {
    _request_buffer(size: number): number;
    _payload_buffer(size: number): number;
    _run_request(): number;
  }
  export default function start(hooks: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
    ): object;
  }): Promise<Exports>;
}

declare module "@built/engine.wasm?url" {
  const url: string;
  export default url;
}
