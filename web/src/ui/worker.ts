// An engine off the page's thread. The first message brings the module, and each later one a call.
import { type Engine, load, TilefallError } from "../tilefall";
import type { Answer, Question } from "./background";

let engine: Promise<Engine>;

self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Question>) => {
  if (data instanceof WebAssembly.Module) engine = load(data);
  else self.postMessage(await answer(data as Question));
};

async function answer({ method, args }: Question): Promise<Answer> {
  try {
    const ready = await engine;
    return { value: Reflect.apply(ready[method], ready, args) };
  } catch (error) {
    const { message, line, column } =
      error instanceof TilefallError ? error : new TilefallError(String(error));
    return { error: { message, line, column } };
  }
}
