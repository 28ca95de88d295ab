// The script's globals, and the two functions through which the Go side drives it.
// The engine has no files, network or timers, so post is the only way out.
(post => {
  "use strict";
  const waiting = new Map();
  let lastID = 0;

  // An integer beyond 2^53 is a BigInt inside a script, and a number outside.
  BigInt.prototype.toJSON = function () { return JSON.rawJSON(String(this)); };
  const isRounded = (value, digits) => typeof value === "number" && !Number.isSafeInteger(value) && /^-?\d+$/.test(digits);
  const keepDigits = (key, value, context) => isRounded(value, context.source) ? BigInt(context.source) : value;
  const parse = (text, hasLongDigits) => hasLongDigits ? JSON.parse(text, keepDigits) : JSON.parse(text);

  // JSON would turn each of these into {}.
  function plain(key, value) {
    if (typeof value !== "object" || value === null) return value;
    if (value instanceof Map) return Object.fromEntries(value);
    if (value instanceof Set || value instanceof Iterator) return [...value];
    if (value instanceof Error) return {error: value.message, status: value.status};
    if (typeof value.then === "function") throw new Error(`${key || "a value"} is a promise: await it, or use Promise.all`);
    return value;
  }

  function ask(kind, name, args, walk, error) {
    if (typeof name !== "string") throw new Error(`${kind} takes a tool's name, and then its arguments`);
    let unset = args === null || args === undefined ? "the arguments object" : "";
    const text = JSON.stringify(args ?? {}, (key, value) => {
      if (typeof value === "number" && !Number.isFinite(value)) throw new Error(`${name} was not called: ${key} is ${value}`);
      if (value === undefined || typeof value === "function") unset ||= key;
      return plain(key, value);
    });
    const id = ++lastID;
    post(kind, id, name, text, walk, unset);
    return new Promise((resolve, reject) => waiting.set(id, {resolve, reject, name, error}));
  }

  // Each error is made at once, while the stack still has the script's line.
  globalThis.call = async (name, ...rest) => (await ask("call", name, rest.length ? rest[0] : {}, 0, new Error())).value;

  let readsAhead = false;
  globalThis.items = (name, args) => {
    const error = new Error();
    async function* pages() {
      const walk = ++lastID;
      for (let page = {more: true}; page.more;) {
        page = await ask("items", name, args, walk, error);
        yield page.value;
      }
    }
    async function all() {
      const read = [];
      for await (const page of pages()) read.push(page);
      return read.flat();
    }
    return {
      then: (resolve, reject) => all().then(resolve, reject),
      async *[Symbol.asyncIterator]() {
        // A write can shift the pages that are still to come.
        if (readsAhead) return yield* await all();
        for await (const page of pages()) yield* page;
      },
    };
  };

  const show = value => typeof value === "string" ? value : JSON.stringify(value, plain) ?? String(value);
  const log = (...values) => post("log", 0, "", values.map(show).join(" "), 0, "");
  globalThis.console = {log, info: log, warn: log, error: log, debug: log};

  function finish(value) {
    if (typeof value === "string") return post("text", 0, "", value, 0, "");
    post("json", 0, "", JSON.stringify(value, plain) ?? "", 0, "");
  }

  function fail(error) {
    if (!(error instanceof Error)) return post("throw", 0, "", show(error), 0, "");
    const line = /<input>:(\d+)/.exec(error.stack)?.[1] ?? 0;
    post("throw", Number(line), error.name, error.message, 0, "");
  }

  const compile = source => (0, eval)(`(async function () {${source}\n})`);

  // A long literal would be rounded, so it becomes a BigInt. One is told from
  // digits in a string or comment by whether a stray sign beside it is an error.
  function withExactLiterals(source) {
    return source.replace(/(?<![\w$.])[1-9]\d{15,}(?![\w$.])/g, (digits, at) => {
      if (Number.isSafeInteger(Number(digits))) return digits;
      try {
        compile(source.slice(0, at) + "@" + source.slice(at));
        return digits;
      } catch {
        return digits + "n";
      }
    });
  }

  globalThis.bridgeStart = (source, args, writes) => {
    readsAhead = writes;
    globalThis.args = parse(args, true);
    (async () => compile(withExactLiterals(source))())().then(finish).catch(fail);
  };

  globalThis.bridgeReply = (id, kind, text, hasLongDigits, more, status) => {
    const {resolve, reject, name, error} = waiting.get(id);
    waiting.delete(id);
    if (kind === "throw") return reject(Object.assign(error, {name, message: text, status: status || undefined}));
    try {
      resolve({value: kind === "json" ? parse(text, hasLongDigits) : text, more});
    } catch (cause) {
      reject(cause);
    }
  };
})(bridgePost);
