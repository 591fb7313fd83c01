// Generated from plugins/node by `npm run build`. Do not edit.

// ../node/src/errors.js
var GovmemError = class extends Error {
  static {
    this.prototype.name = "GovmemError";
  }
  /**
   * @param {string} reason
   * @param {Details} [details]
   */
  constructor(reason, { code = "unavailable", hint = null, problems = [] } = {}) {
    super(hint ? `${reason}; ${hint}` : reason);
    this.reason = reason;
    this.code = code;
    this.hint = hint;
    this.problems = problems;
  }
};
var Refused = class extends GovmemError {
  static {
    this.prototype.name = "Refused";
  }
};
var Unavailable = class extends GovmemError {
  static {
    this.prototype.name = "Unavailable";
  }
};
var OutcomeUnknown = class extends Unavailable {
  static {
    this.prototype.name = "OutcomeUnknown";
  }
};

// ../node/src/program.js
import { createRequire } from "node:module";
var PLATFORM = `${process.platform}-${process.arch}`;
var ENDING = process.platform === "win32" ? ".exe" : "";
function findProgram() {
  const carrier = `@governed-memory/govmem-${PLATFORM}`;
  try {
    return createRequire(import.meta.url).resolve(`${carrier}/govmem${ENDING}`);
  } catch {
    throw new Unavailable("`govmem` is not installed", { hint: `install the package \`${carrier}\`; docs/packages.md says how` });
  }
}

// ../node/src/server.js
import { spawn } from "node:child_process";
var GRACE_MS = 1e3;
var HAS_GROUPS = process.platform !== "win32";
var MAX_STDERR_CHARS = 4096;
var STORAGE_FAULT = -32003;
var READS = /* @__PURE__ */ new Set(["recall", "update", "beforeCommand", "why", "status", "overview", "list", "show", "log", "conflicts"]);
var all = /* @__PURE__ */ new Set();
process.on("exit", () => {
  for (const { child, waiting } of all) if (waiting.every(({ method }) => READS.has(method))) kill(child);
});
var Server = class {
  #options;
  /** @type {Running | undefined} */
  #running;
  /** @param {{ command: () => string[], timeoutMs: number, cwd?: () => string, onHang?: (error: Error) => void }} options */
  constructor(options) {
    this.#options = options;
  }
  /**
   * @param {string} method
   * @param {Record<string, unknown>} params
   * @returns {Promise<any>}
   */
  call(method, params) {
    return new Promise((resolve, reject) => {
      const line = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })}
`;
      const { child, waiting, timer } = this.#running ??= this.#start();
      if (waiting.push({ method, resolve, reject }) === 1) timer.refresh().ref();
      child.stdin.write(line);
    });
  }
  /** Ends the program. If it `waits`, the calls under way are answered first. A later call starts it again. */
  async close({ waits = true } = {}) {
    const running = this.#running;
    if (!running) return;
    this.#running = void 0;
    running.child.ref();
    running.child.stdin.end();
    const timer = setInterval(() => (!waits || running.waiting.length === 0) && kill(running.child), GRACE_MS);
    await running.ended;
    clearInterval(timer);
  }
  /** @returns {Running} */
  #start() {
    const { command, timeoutMs, cwd } = this.#options;
    const [program, ...args] = command();
    const child = spawn(program, args, { cwd: cwd?.(), detached: HAS_GROUPS, windowsHide: true });
    let [stderr, rest] = ["", ""];
    const giveUpOn = (call) => {
      if (!call || running.waiting[0] !== call) return;
      const cause = `\`${program}\` gave no answer in ${timeoutMs} ms`;
      this.#options.onHang?.(new Unavailable(cause));
      kill(child);
      this.#drop(running, cause);
    };
    const timer = setTimeout(() => setImmediate(giveUpOn, running.waiting[0]), timeoutMs);
    const ended = new Promise((resolve) => {
      const end = (cause) => resolve(this.#drop(running, cause));
      child.on("error", (error) => end(`cannot start \`${program}\`: ${error.message}`));
      child.on("close", (code, signal) => end(asOneLine(stderr) || `\`${program}\` ended with ${signal ?? code}`));
    });
    const running = { child, waiting: [], timer, ended };
    all.add(running);
    child.stderr.setEncoding("utf8").on("data", (text) => stderr = (stderr + text).slice(-MAX_STDERR_CHARS));
    child.stdout.setEncoding("utf8").on("data", (text) => {
      const lines = text.split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop();
      for (const line of lines) settle(running, line);
    });
    child.stdin.on("error", () => {
    });
    child.on("exit", () => setTimeout(() => [child.stdout, child.stderr].forEach((pipe) => pipe.destroy()), 200).unref());
    for (const handle of [child, child.stdin, child.stdout, child.stderr]) handle.unref();
    return running;
  }
  /**
   * @param {Running} running
   * @param {string} cause
   */
  #drop(running, cause) {
    if (this.#running === running) this.#running = void 0;
    all.delete(running);
    clearTimeout(running.timer);
    const unknown = { code: "outcome-unknown", hint: "the write may have landed; look before you repeat it" };
    for (const { method, reject } of running.waiting.splice(0)) {
      reject(READS.has(method) || !running.child.pid ? new Unavailable(cause) : new OutcomeUnknown(cause, unknown));
    }
  }
};
function kill(child) {
  try {
    if (HAS_GROUPS && child.pid) process.kill(-child.pid, "SIGKILL");
    else child.kill();
  } catch {
  }
}
function settle({ waiting, timer }, line) {
  let response;
  try {
    response = JSON.parse(line);
  } catch {
    return;
  }
  const [call, error] = [response?.jsonrpc && waiting.shift(), response?.error];
  if (!call) return;
  if (waiting.length === 0) timer.unref();
  else timer.refresh();
  if (error) call.reject(new (error.code === STORAGE_FAULT ? Unavailable : Refused)(error.message, error.data ?? { code: "usage" }));
  else call.resolve(response.result);
}
function asOneLine(stderr) {
  return stderr.trim().replace(/^error: /, "").replace(/\s*\n\s*(hint: )?/g, "; ");
}
export {
  GovmemError,
  Server,
  Unavailable,
  findProgram
};
