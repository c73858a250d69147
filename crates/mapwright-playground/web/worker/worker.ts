// Runs the functions of one WebAssembly module, in the order in which the page asks for them.

interface Call {
  name: string;
  parameters: unknown[];
}

type Module = Record<string, (...parameters: unknown[]) => unknown>;

async function load(): Promise<Module> {
  const module = await import(`../modules/${self.name}.js`);
  await module.default();
  return module;
}

const loading = load();

self.onmessage = async ({ data: call }: MessageEvent<Call>) => {
  try {
    const module = await loading;
    self.postMessage({ value: module[call.name]?.(...call.parameters) });
  } catch (thrown) {
    // The module throws plain data for bad input. An `Error` is a fault of ours, or of the network.
    self.postMessage(thrown instanceof Error ? { fault: thrown.message } : { refusal: thrown });
  }
};
