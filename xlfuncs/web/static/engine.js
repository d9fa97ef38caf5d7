// The two ways to reach Python: a local server, or Pyodide in a worker. Both answer in JSON lines.

import { say, setup } from "./setup.js";

/**
 * @typedef {{name: string, content: string, id?: number, isExample?: boolean}} SentFile in Base64
 * @typedef {{label: string, settings: (string | null)[][], lasts: string}} Tap
 * @typedef {{html?: string, taps?: Tap[], memory?: object, fields?: Record<string, string>, file?: SentFile, failure?: string}} Reply
 * @typedef {(doing: string, finished: number | null) => void} Watcher
 * @typedef {object} Engine
 * @property {() => void} prepare
 * @property {(call: string, watch: Watcher, unwanted: AbortSignal) => Promise<Reply>} ask
 * @property {() => void} halt stops work that nobody waits for
 */

/**
 * @param {string} line
 * @param {Watcher} watch
 * @returns {Reply | undefined}
 */
function heard(line, watch) {
  const { progress, reply } = JSON.parse(line);
  if (progress) watch(progress.doing, progress.finished);
  return reply;
}

/** @type {Engine} */
const server = {
  prepare() {},
  halt() {}, // the server stops when the request is dropped
  async ask(call, watch, unwanted) {
    try {
      const headers = { "Content-Type": "application/json" };
      const { body } = await fetch("call", {
        method: "POST",
        headers,
        body: call,
        signal: unwanted,
      });
      const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
      let unread = "";
      for (let part; (part = await reader?.read())?.value;) {
        const lines = part.value.split("\n");
        lines[0] = unread + lines[0];
        unread = lines.pop() ?? "";
        const reply = lines.map((line) => heard(line, watch)).find(Boolean);
        if (reply) return reply;
      }
    } catch {
      // It is the same to the user as a reply that never came.
    }
    return { failure: say("serverGone") };
  },
};

/** @implements {Engine} */
class InBrowser {
  /** @type {Promise<Worker> | null} */
  #worker = null;
  /** @type {{watch: Watcher, finish: (reply: Reply) => void} | null} */
  #running = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  prepare() {
    this.#worker ??= this.#start();
    return this.#worker;
  }

  async #start() {
    await readyForOffline;
    const worker = new Worker("worker.js", { type: "module" });
    worker.onerror = () => this.halt(say("notLoaded"));
    worker.onmessage = ({ data }) => {
      if (data.hasFailed) return this.halt(say("notLoaded"));
      const running = this.#running;
      if (!running) return;
      if (data.stage) return running.watch(say(data.stage), data.finished);
      const reply = heard(data, running.watch);
      if (reply) running.finish(reply);
    };
    return worker;
  }

  /** Python cannot be interrupted, so its worker is ended. The next call starts another. */
  halt(why = say("cancelled")) {
    this.#worker?.then((worker) => worker.terminate());
    this.#worker = null;
    this.#running?.finish({ failure: why });
  }

  /** @type {Engine["ask"]} */
  ask(call, watch, unwanted) {
    const turn = this.#queue.then(async () => {
      if (unwanted.aborted) return {};
      /** @type {Promise<Reply>} */
      const replied = new Promise((finish) => (this.#running = { watch, finish }));
      (await this.prepare()).postMessage(call);
      return replied;
    });
    this.#queue = turn;
    if (this.#running) this.#running.watch = watch; // the call ahead may still be loading Python
    return turn;
  }
}

/** Resolves once the service worker keeps whatever is fetched, or is not to be had. */
async function keepForOffline() {
  const workers = navigator.serviceWorker;
  if (!setup.runsInBrowser || !workers) return;
  const claimed = new Promise((resolve) => workers.addEventListener("controllerchange", resolve));
  const registered = await workers.register("offline.js").catch(() => null);
  if (registered && !registered.active) {
    await Promise.race([claimed, new Promise((resolve) => setTimeout(resolve, 10_000))]);
  }
}

const readyForOffline = keepForOffline();

/** @type {Engine} */
export const engine = setup.runsInBrowser ? new InBrowser() : server;
