// A view's WebAssembly module, in a worker so that no input can freeze the page.

import type { Refusal } from "./types.js";

/** The user's input is at fault. */
export class Refused extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.problems[0]?.message);
  }
}

/** The call was given up, because its result is no longer wanted. */
export class Stopped extends Error {}

interface Reply {
  value?: unknown;
  refusal?: Refusal;
  fault?: string;
}

interface Waiting {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

type ParametersOf<F> = F extends (...parameters: infer P) => unknown ? P : never;
type ResultOf<F> = F extends (...parameters: never) => infer R ? R : never;

export class Engine<Module> {
  private worker: Worker | undefined;
  /** Oldest first, which is the order of the replies. */
  private waiting: Waiting[] = [];

  constructor(private readonly name: string) {}

  call<Name extends keyof Module>(
    name: Name,
    ...parameters: ParametersOf<Module[Name]>
  ): Promise<ResultOf<Module[Name]>> {
    this.worker ??= this.start();
    this.worker.postMessage({ name, parameters });
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  /** Ends every call that is under way. The next one starts a fresh worker. */
  stop(reason: Error = new Stopped()): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const call of this.waiting.splice(0)) call.reject(reason);
  }

  private start(): Worker {
    const script = new URL("worker/worker.js", import.meta.url);
    const worker = new Worker(script, { type: "module", name: this.name });
    worker.onerror = () => this.stop(new Error("the worker could not be loaded"));
    worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
      // After a fault the module's memory cannot be trusted.
      if (reply.fault !== undefined) this.stop(new Error(reply.fault));
      else if (reply.refusal) this.waiting.shift()?.reject(new Refused(reply.refusal));
      else this.waiting.shift()?.resolve(reply.value);
    };
    return worker;
  }
}
