// Generated from client/ by `npm run build`. Do not edit.
window.__ModuleLoader__.load({ id: 'dsh-governed-memory', factory(require) {
const module = {};
"use strict";
var __defProp = Object.defineProperty;
var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
var __getOwnPropNames = Object.getOwnPropertyNames;
var __hasOwnProp = Object.prototype.hasOwnProperty;
var __export = (target, all) => {
  for (var name in all)
    __defProp(target, name, { get: all[name], enumerable: true });
};
var __copyProps = (to, from, except, desc) => {
  if (from && typeof from === "object" || typeof from === "function") {
    for (let key of __getOwnPropNames(from))
      if (!__hasOwnProp.call(to, key) && key !== except)
        __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
  }
  return to;
};
var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

// client/index.js
var index_exports = {};
__export(index_exports, {
  apply: () => apply,
  inject: () => inject
});
module.exports = __toCommonJS(index_exports);

// client/dock.js
var import_react3 = require("react");

// client/elements.js
var import_react = require("react");

// client/styles.js
var STYLES = `
  .gm { display: flex; flex-direction: column; gap: 12px; width: 100%; max-width: 760px; box-sizing: border-box;
    color: var(--dsw-alias-label-primary); font-size: 13px; line-height: 20px; }
  .gm-tab { margin: 0 auto; padding: 20px 24px 180px; }
  .gm :is(h2, p, ul, dl, dd, pre) { margin: 0; padding: 0; }
  .gm h2 { font-size: 18px; font-weight: 600; line-height: 26px; }
  .gm ul { display: flex; flex-direction: column; gap: 8px; list-style: none; }
  .gm :is(code, pre) { font: 12px/18px var(--ds-font-family-code); overflow-wrap: anywhere; }
  .gm :is(button, input, select, textarea) { box-sizing: border-box; color: inherit; font: inherit; }
  .gm :is(input, select, textarea, button) { padding: 5px 10px; border: 1px solid var(--dsw-alias-border-l2);
    border-radius: 8px; background: var(--dsw-alias-bg-layer-1); }
  .gm :is(button, summary, select) { cursor: pointer; }
  .gm button { flex: none; border-radius: 16px; padding: 5px 12px; }
  .gm button:hover, .gm summary:hover { background: var(--dsw-alias-interactive-bg-hover); }
  .gm :focus-visible { outline: 2px solid var(--dsw-alias-state-business-primary); outline-offset: -1px; }
  .gm button[aria-pressed=true] { background: var(--dsw-alias-interactive-bg-active); border-color: transparent; }
  .gm button[type=submit] { border-color: transparent; background: var(--dsw-alias-button-primary-fill);
    color: var(--dsw-alias-label-primary-foreground); }
  .gm button:disabled { opacity: .4; cursor: default; }
  .gm textarea { flex: 1; min-width: 160px; max-height: 160px; resize: none; field-sizing: content; }
  .gm-row { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 8px; }
  .gm-grow { flex: 1; min-width: 90px; }
  .gm-faint, .gm dt { color: var(--dsw-alias-label-tertiary); }
  .gm-tabs { display: flex; gap: 22px; border-bottom: 1px solid var(--dsw-alias-border-l2); }
  .gm .gm-tabs button { margin-bottom: -1px; padding: 7px 1px; border: 0; border-bottom: 2px solid transparent;
    border-radius: 0; background: none; color: var(--dsw-alias-label-tertiary); }
  .gm .gm-tabs [aria-selected=true] { border-color: currentColor; color: inherit; }
  .gm details { overflow: hidden; border: 1px solid var(--dsw-alias-border-l2); border-radius: 10px;
    background: var(--dsw-alias-bg-layer-3); }
  .gm summary { display: flex; flex-direction: column; gap: 4px; padding: 9px 14px; }
  .gm summary::-webkit-details-marker { display: none; }
  .gm summary .gm-row { font-size: 12px; }
  .gm-text { font-size: 14px; white-space: pre-wrap; overflow-wrap: anywhere; }
  .gm details:not([open]) .gm-text { max-height: 60px; overflow: hidden; }
  .gm dl, .gm pre { padding: 10px 14px; border-top: 1px solid var(--dsw-alias-border-l2); }
  .gm dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 4px 14px; overflow-wrap: anywhere; }
  .gm pre { position: relative; max-height: 360px; overflow: auto; white-space: pre-wrap; }
  .gm-state { white-space: nowrap; color: var(--dsw-alias-label-secondary); }
  .gm-state::before { content: ''; display: inline-block; width: 7px; height: 7px; margin: 0 5px 1px 0;
    border-radius: 50%; background: var(--tone); }
  .gm-note { padding: 8px 12px; border-radius: 8px; overflow-wrap: anywhere; font-size: 13px; line-height: 20px;
    color: var(--dsw-alias-label-primary); background: color-mix(in srgb, var(--tone) 12%, var(--dsw-alias-bg-base)); }
  :is(.gm-text, .gm-note, .gm-command, .gm dd) code { padding: 1px 4px; border-radius: 4px; font: 12px var(--ds-font-family-code);
    background: var(--dsw-alias-interactive-bg-hover); user-select: all; }
  .gm-dock { box-sizing: border-box; width: calc(100% - 32px); max-width: 712px; margin: 0 auto 8px; }
  .gm-reply { display: flex; align-items: flex-start; gap: 12px; }
  .gm-reply > div { flex: 1; max-height: 160px; overflow: auto; white-space: pre-wrap; }
  .gm-reply button { padding: 0; border: 0; background: none; color: var(--dsw-alias-label-secondary); font: inherit;
    cursor: pointer; }
  .gm-cut { display: block; margin: 6px 0; padding-top: 2px; border-top: 1px dashed var(--dsw-alias-state-warn-primary);
    color: var(--dsw-alias-state-warn-primary); user-select: none; }
  .gm-good { --tone: var(--dsw-alias-state-success-primary); }
  .gm-warn { --tone: var(--dsw-alias-state-warn-primary); }
  .gm-bad { --tone: var(--dsw-alias-state-error-primary); }
  .gm-idle { --tone: var(--dsw-alias-label-caption); }
`;

// client/words.js
var WORDS = {
  title: ["Memory", "记忆"],
  intro: ["Only memories that a person approved, and that still hold, reach the model.", "只有经人批准且仍然成立的记忆才会提供给模型。"],
  workspace: ["Workspace", "工作区"],
  noWorkspace: ["Add a workspace to see its memories.", "添加工作区后即可查看其记忆。"],
  loading: ["Loading…", "加载中…"],
  fault: ["No memories are being served: {message}", "当前没有提供任何记忆：{message}"],
  memories: ["Memories", "记忆列表"],
  files: ["Instruction files", "指令文件"],
  fact: ["Something to remember", "要记住的内容"],
  scope: ["Scope", "范围"],
  propose: ["Propose", "提交审核"],
  write: ["Write to file", "写入文件"],
  bypass: [
    "Review is off (rememberWritesFiles). What is saved here, by you or by the agent, goes into every later prompt.",
    "审核已关闭（rememberWritesFiles）。你或智能体在此保存的内容会直接进入之后的每次提示。"
  ],
  written: ["Written to {file}, line {line}, without review.", "已写入 {file} 第 {line} 行，未经审核。"],
  waiting: ["{id} is in quarantine, in {file}. To approve it, run this in a terminal:", "{id} 已进入隔离区（{file}）。如要批准，请在终端运行："],
  known: ["{id} was already there, in {file}.", "{id} 已存在（{file}）。"],
  settled: ["{id}: {standing}", "{id}：{standing}"],
  dismiss: ["Dismiss", "关闭"],
  unserved: ["{scope} memories are not served here: add that scope to the config.", "此处不提供 {scope} 范围的记忆：请在配置中加入该范围。"],
  search: ["Search", "搜索"],
  all: ["All", "全部"],
  withheld: ["Withheld", "已暂停"],
  none: ["No memories here.", "这里还没有记忆。"],
  more: ["Show more", "显示更多"],
  conflicting: ["Conflict over {key}: all are withheld until a person picks one.", "{key} 存在冲突：有人选定之前，全部暂停提供。"],
  unfit: ["The budget leaves out {count}:", "有 {count} 条因超出预算而未提供："],
  toApprove: ["To approve it, run", "如要批准，请运行"],
  reasonGiven: ["Reason: {reason}", "理由：{reason}"],
  why: ["Why", "原因"],
  remedy: ["Next step", "下一步"],
  checks: ["Checks", "核验"],
  from: ["From", "来源"],
  approved: ["Approved", "批准"],
  reviewBy: ["Review by", "复审期限"],
  paths: ["Paths", "路径"],
  session: ["session {session}", "会话 {session}"],
  step: ["step {step}", "第 {step} 步"],
  watch: ["(shows only that this exists)", "（只说明它存在）"],
  sent: ["What this chat has been sent, the weakest first.", "此对话已收到的文件，按优先级从低到高排列。"],
  forecast: [
    "What a new chat would be sent, the weakest first, unless its mode loads none. The budget is {size}.",
    "新对话将收到的文件（除非其模式不加载指令文件），按优先级从低到高排列。预算为 {size}。"
  ],
  noFiles: ["The loader finds no instruction files here.", "加载器在此没有找到指令文件。"],
  loaded: ["loaded", "已加载"],
  wouldLoad: ["would be loaded", "将会加载"],
  cut: ["cut to {size}", "截断至 {size}"],
  cutHere: ["The model gets nothing below this line", "此线以下的内容不会提供给模型"],
  "file.overBudget": ["not loaded: over the budget", "未加载：超出预算"],
  "file.tooLarge": ["not loaded: over 1 MiB", "未加载：超过 1 MiB"],
  "file.notUtf8": ["not loaded: save it as UTF-8", "未加载：请另存为 UTF-8"],
  "file.mode": ["not loaded: this chat's mode loads none", "未加载：此对话的模式不加载指令文件"],
  "file.copy": ["not loaded: a copy of another", "未加载：与另一文件内容相同"],
  "file.notYet": ["not loaded yet", "尚未加载"],
  project: ["Project", "项目"],
  local: ["Local", "本地"],
  user: ["User", "用户"],
  agent: ["Agent", "智能体"],
  plugin: ["Plugin", "插件"],
  import: ["Import", "导入"],
  pinned: ["Pinned", "置顶"],
  "kind.fact": ["Fact", "事实"],
  "kind.decision": ["Decision", "决定"],
  "kind.preference": ["Preference", "偏好"],
  "kind.pitfall": ["Pitfall", "陷阱"],
  "kind.rule": ["Rule", "规则"],
  promoted: ["Promoted", "已批准"],
  quarantine: ["In quarantine", "待审核"],
  rejected: ["Rejected", "已拒绝"],
  revoked: ["Revoked", "已撤销"],
  superseded: ["Superseded", "已取代"],
  erased: ["Erased", "已抹除"],
  damaged: ["Damaged", "已损坏"],
  "reason.served": ["Served", "提供中"],
  "reason.unsigned": ["Withheld: not signed", "暂停：签名无效"],
  "reason.scope": ["Withheld: out of scope", "暂停：不在范围内"],
  "reason.expired": ["Withheld: expired", "暂停：已过期"],
  "reason.review-due": ["Withheld: review is due", "暂停：待复审"],
  "reason.conflict": ["Withheld: in conflict", "暂停：存在冲突"],
  "reason.stale": ["Withheld: stale", "暂停：已过时"],
  "reason.budget": ["Withheld: over the budget", "暂停：超出预算"],
  passed: ["passed", "通过"],
  violated: ["violated", "不成立"],
  broken: ["broken", "无法执行"],
  uncheckable: ["uncheckable", "无法核验"]
};

// client/host.js
var ID = "governed-memory";
var ADDRESSES = [{ channel: "/api", prefix: `${ID}/` }, { channel: `/${ID}`, prefix: "" }];
var ctx;
var addresses = ADDRESSES;
function mount(context, seats) {
  ctx = context;
  const [en, zh] = [0, 1].map((language) => Object.fromEntries(Object.entries(WORDS).map(([key, words]) => [key, words[language]])));
  ctx.effect(() => ctx.locale.register(ID, { en, zh }));
  ctx.effect(() => {
    const style = document.head.appendChild(Object.assign(document.createElement("style"), { textContent: STYLES }));
    return () => style.remove();
  });
  for (const [name, component] of Object.entries(seats)) {
    ctx.slots.inject(name, () => ctx.slots.register({ name, id: ID, order: 50, locale: ID, label: () => t("title") }, component));
  }
}
var t = (key, values) => ctx.locale.bind(ID)(key, values);
async function call(route, payload) {
  let failure;
  for (const address of addresses) {
    const result = await ctx.connection.rpc.call(address.channel, address.prefix + route, payload).catch((error) => void (failure ??= error));
    if (!result) continue;
    addresses = [address];
    if (!result.ok) throw new Error(result.error.message);
    return result.value;
  }
  throw failure;
}
function onCommand(listen) {
  return ctx.on("command/executed", listen);
}
function openChat({ current, byId }) {
  return current ?? Object.values(byId).find(({ retainedBy }) => retainedBy?.mainView)?.id;
}

// client/elements.js
var div = (className, ...children) => (0, import_react.createElement)("div", { className }, ...children);
var state = (tone, label) => (0, import_react.createElement)("span", { className: `gm-state gm-${tone}` }, label);
var prose = (text) => text.split(/(?<!`)`([^`\n]+)`(?!`)/).map((part, key) => key % 2 ? (0, import_react.createElement)("code", { key }, part) : part);
var alert = (text) => (0, import_react.createElement)("div", { className: "gm-note gm-bad", role: "alert" }, prose(text));
var pending = ({ error }) => error ? alert(error) : div("gm-faint", t("loading"));

// client/route.js
var import_react2 = require("react");

// src/faults.js
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

// client/route.js
var MIN_PAUSE_MS = 2e3;
var MAX_PAUSE_MS = 2e4;
var PAUSE_FACTOR = 10;
function useRoute(route, payload, version) {
  const [answer, setAnswer] = (0, import_react2.useState)(
    /** @type {Answer<T>} */
    {}
  );
  (0, import_react2.useEffect)(() => {
    let isCurrent = true;
    let timer = 0;
    const ask = async () => {
      const start = performance.now();
      const next = await call(route, payload).then((value) => ({ value }), (error) => ({ error: messageOf(error) }));
      if (!isCurrent) return;
      setAnswer((last) => ({ value: last.value, ...next }));
      const pause = Math.min(PAUSE_FACTOR * (performance.now() - start), MAX_PAUSE_MS);
      timer = window.setTimeout(askWhenInView, Math.max(pause, MIN_PAUSE_MS));
    };
    const askWhenInView = () => requestAnimationFrame(() => isCurrent && ask());
    ask();
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [route, JSON.stringify(payload), version]);
  return answer;
}

// client/dock.js
function Dock({ sessionId, session }) {
  return (0, import_react3.createElement)(
    import_react3.Fragment,
    { key: sessionId },
    (0, import_react3.createElement)(Fault, { sessionId, isRunning: session?.running }),
    session?.blank && (0, import_react3.createElement)(FirstReply, { sessionId })
  );
}
function Fault({ sessionId, isRunning }) {
  const { value } = useRoute("fault", { sessionId }, isRunning);
  return value?.message ? (0, import_react3.createElement)("div", { className: "gm-note gm-warn gm-dock", role: "status" }, prose(t("fault", value))) : null;
}
function FirstReply({ sessionId }) {
  const [reply, setReply] = (0, import_react3.useState)(
    /** @type {Reply | undefined} */
    void 0
  );
  (0, import_react3.useEffect)(() => onCommand((typedIn, name, next) => {
    if (typedIn === sessionId && name === "remember") setReply(next);
  }), [sessionId]);
  if (!reply?.text) return null;
  const isRefusal = reply.kind === "error";
  return (0, import_react3.createElement)(
    "div",
    { className: `gm-note gm-dock gm-reply gm-${isRefusal ? "bad" : "good"}`, role: isRefusal ? "alert" : "status" },
    div("", prose(reply.text)),
    (0, import_react3.createElement)("button", { onClick: () => setReply(void 0) }, t("dismiss"))
  );
}

// client/page.js
var import_react8 = require("react");

// client/capture.js
var import_react5 = require("react");

// client/card.js
var import_react4 = require("react");
var OUTCOME_TONES = { violated: "bad", broken: "warn", passed: "good", uncheckable: "idle" };
function card(memory, command, reason) {
  const { id, text, kind, scope, pinned, checks = [] } = memory;
  const worst = Object.keys(OUTCOME_TONES).find((outcome2) => checks.some((check) => check.outcome === outcome2));
  const isUnrun = worst === "passed" && checks.some(({ basis }) => basis === "rule-script");
  const outcome = !worst || isUnrun ? "uncheckable" : worst;
  const { tone, label } = standing(memory);
  const traits = [kind && t(`kind.${kind}`), scope && t(scope), pinned && t("pinned")].filter(Boolean);
  return (0, import_react4.createElement)(
    "details",
    null,
    (0, import_react4.createElement)(
      "summary",
      null,
      text && div("gm-text", prose(text)),
      div(
        "gm-row",
        state(tone, label),
        kind && state(OUTCOME_TONES[outcome], `${t("checks")}: ${t(outcome)}`),
        (0, import_react4.createElement)("span", { className: "gm-faint gm-grow" }, traits.join(" · ")),
        (0, import_react4.createElement)("code", { className: "gm-faint" }, id)
      ),
      // A click selects the command, and must not open the card.
      command && (0, import_react4.createElement)(
        "div",
        { className: "gm-command gm-faint", onClick: (event) => event.preventDefault() },
        t("toApprove"),
        " ",
        (0, import_react4.createElement)("code", null, command)
      ),
      reason && div("gm-faint", t("reasonGiven", { reason }))
    ),
    (0, import_react4.createElement)("dl", null, facts(memory).map(([name, value]) => value && (0, import_react4.createElement)(import_react4.Fragment, { key: name }, (0, import_react4.createElement)("dt", null, t(name)), (0, import_react4.createElement)("dd", null, value))))
  );
}
function standing({ status, verdict: { reason } }) {
  if (status === "promoted") return { tone: reason === "served" ? "good" : "bad", label: t(`reason.${reason}`) };
  return { tone: status === "quarantine" ? "warn" : "idle", label: t(status) };
}
function facts({ verdict, checks = [], evidence = [], provenance, approvals = [], createdAt, reviewBy, paths }) {
  const listed = (...parts) => parts.filter(Boolean).join(" · ");
  const checkLines = checks.map(({ outcome, basis, expected, detail }, index) => (0, import_react4.createElement)(
    "div",
    { key: index },
    state(OUTCOME_TONES[outcome], t(outcome)),
    prose(` · ${listed(evidence[index].level, basis === "source" ? evidence[index].uri : expected)}`),
    outcome !== "passed" && div("gm-faint", prose(detail)),
    basis === "watch" && (0, import_react4.createElement)("span", { className: "gm-faint" }, ` ${t("watch")}`)
  ));
  const { role, name, session, step, file, line } = provenance ?? {};
  const approval = approvals.at(-1);
  return [
    ["why", prose(verdict.detail)],
    ["remedy", verdict.remedy && prose(verdict.remedy)],
    ["checks", checks.length > 0 && checkLines],
    ["from", role && listed(
      `${name} (${t(role)})`,
      session && t("session", { session }),
      step && t("step", { step }),
      file && [file, line].filter(Boolean).join(":"),
      createdAt?.slice(0, 10)
    )],
    ["approved", approval && listed(approval.approver, approval.approvedAt.slice(0, 10), approval.attestation)],
    ["reviewBy", reviewBy?.slice(0, 10)],
    ["paths", paths?.join(", ")]
  ];
}

// client/capture.js
var kept = { fact: "", scope: "project" };
function Capture({ workspaceId, writesFiles, onSaved }) {
  const [{ fact, scope }, setDraft] = (0, import_react5.useState)(kept);
  const [result, setResult] = (0, import_react5.useState)(
    /** @type {{ saved?: Remembered, error?: string, isBusy?: boolean }} */
    {}
  );
  const edit = (change) => setDraft(kept = { ...kept, ...change });
  const canSave = fact.trim() !== "" && !result.isBusy && writesFiles !== void 0;
  const save = async (event) => {
    event.preventDefault();
    if (!canSave) return;
    setResult({ isBusy: true });
    try {
      setResult({ saved: await call("remember", { workspaceId, fact, scope }) });
      if (kept.fact === fact) edit({ fact: "" });
      onSaved();
    } catch (error) {
      setResult({ error: messageOf(error) });
    }
  };
  const onKeyDown = (event) => event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing && save(event);
  const into = (field) => (event) => edit({ [field]: event.target.value });
  return (0, import_react5.createElement)(
    import_react5.Fragment,
    null,
    writesFiles ? alert(t("bypass")) : div("gm-faint", t("intro")),
    (0, import_react5.createElement)(
      "form",
      { className: "gm-row", onSubmit: save },
      (0, import_react5.createElement)("textarea", { rows: 1, placeholder: t("fact"), "aria-label": t("fact"), value: fact, onChange: into("fact"), onKeyDown }),
      (0, import_react5.createElement)(
        "select",
        { "aria-label": t("scope"), value: scope, onChange: into("scope") },
        ["project", "local", "user"].map((value) => (0, import_react5.createElement)("option", { key: value, value }, t(value)))
      ),
      (0, import_react5.createElement)("button", { type: "submit", disabled: !canSave }, t(writesFiles ? "write" : "propose"))
    ),
    result.error && alert(result.error),
    result.saved && (result.saved.bypassedReview ? (0, import_react5.createElement)("div", { className: "gm-note gm-warn", role: "status" }, t("written", result.saved)) : (0, import_react5.createElement)(Receipt, { workspaceId, saved: result.saved }))
  );
}
function Receipt({ workspaceId, saved }) {
  const { id, status, command, scopeIsServed } = saved;
  const { value } = useRoute("overview", { workspaceId, search: id });
  const memory = value?.memories.find((found) => found.id === id);
  if (memory && memory.status !== status) {
    const { tone, label } = standing(memory);
    return (0, import_react5.createElement)("div", { className: `gm-note gm-${tone}`, role: "status" }, t("settled", { id, standing: label }));
  }
  return (0, import_react5.createElement)(
    "div",
    { className: `gm-note gm-${scopeIsServed ? "good" : "warn"}`, role: "status" },
    div("", t(command ? "waiting" : "known", saved)),
    command && (0, import_react5.createElement)("code", null, command),
    !scopeIsServed && div("", t("unserved", saved))
  );
}

// client/files.js
var import_react6 = require("react");
var HARMLESS = ["copy", "notYet", "mode"];
var size = (bytes) => bytes < 1024 ? `${bytes} B` : `${+(bytes / 1024).toFixed(1)} KiB`;
function Files({ place }) {
  const answer = useRoute("inspect", place);
  if (!answer.value || answer.error) return pending(answer);
  const { files, maxBytes, isForecast } = answer.value;
  return (0, import_react6.createElement)(
    import_react6.Fragment,
    null,
    div("gm-faint", files.length === 0 ? t("noFiles") : t(isForecast ? "forecast" : "sent", { size: size(maxBytes) })),
    (0, import_react6.createElement)("ul", null, files.map((file) => (0, import_react6.createElement)(Row, { key: file.absolutePath, place, file, isForecast })))
  );
}
function Row({ place, file, isForecast }) {
  const [isOpen, setOpen] = (0, import_react6.useState)(false);
  const onToggle = (event) => setOpen(event.currentTarget.open);
  return (0, import_react6.createElement)("li", null, (0, import_react6.createElement)(
    "details",
    { onToggle },
    (0, import_react6.createElement)("summary", { title: file.absolutePath }, div(
      "gm-row",
      (0, import_react6.createElement)("code", { className: "gm-grow" }, file.displayPath),
      fate(file, isForecast),
      (0, import_react6.createElement)("span", { className: "gm-faint" }, size(file.bytes))
    )),
    isOpen && (0, import_react6.createElement)(Text, { place, file })
  ));
}
function fate({ reason, truncatedTo }, isForecast) {
  if (reason) return state(HARMLESS.includes(reason) ? "idle" : "bad", t(`file.${reason}`));
  if (truncatedTo !== void 0) return state("warn", t("cut", { size: size(truncatedTo) }));
  return state("good", t(isForecast ? "wouldLoad" : "loaded"));
}
function Text({ place, file: { absolutePath, truncatedTo } }) {
  const answer = useRoute("read", { ...place, absolutePath });
  if (!answer.value) return pending(answer);
  const { text } = answer.value;
  if (truncatedTo === void 0) return (0, import_react6.createElement)("pre", { tabIndex: 0 }, text);
  const end = new TextEncoder().encodeInto(text, new Uint8Array(truncatedTo)).read;
  return (0, import_react6.createElement)(
    "pre",
    { tabIndex: 0 },
    (0, import_react6.createElement)("span", null, text.slice(0, end)),
    (0, import_react6.createElement)("span", { className: "gm-cut", ref: bringIntoView }, t("cutHere")),
    (0, import_react6.createElement)("span", { className: "gm-faint" }, text.slice(end))
  );
}
function bringIntoView(mark) {
  const box = mark?.parentElement;
  if (mark && box) box.scrollTop = mark.offsetTop - box.clientHeight / 2;
}

// client/memories.js
var import_react7 = require("react");
var STATUSES = ["promoted", "quarantine", "superseded", "rejected", "revoked", "erased", "damaged"];
var GROUPS = ["all", "promoted", "withheld", ...STATUSES.slice(1)];
var PAGE_SIZE = 50;
var MAX_NAMED = 20;
var FIRST_FILTER = { group: "all", search: "", limit: PAGE_SIZE };
function queryOf({ group, search, limit }) {
  return { status: STATUSES.includes(group) ? group : void 0, withheld: group === "withheld", search, limit };
}
function Memories({ overview, filter, setFilter }) {
  const { statuses, withheld, memories, conflicts, unfit } = overview;
  const [commands, reasons] = [overview.commands, overview.reasons].map((byId) => new Map(Object.entries(byId)));
  const counts = { ...statuses, withheld, all: Object.values(statuses).reduce((sum, count) => sum + count, 0) };
  const shown = GROUPS.filter((group) => group === "all" || group === filter.group || counts[group] > 0);
  const pill = (group) => (0, import_react7.createElement)("button", {
    key: group,
    "aria-pressed": group === filter.group,
    onClick: () => setFilter({ ...filter, group, limit: PAGE_SIZE })
  }, `${t(group)} ${counts[group] ?? 0}`);
  return (0, import_react7.createElement)(
    import_react7.Fragment,
    null,
    conflicts.map(({ key, memories: sides }) => (0, import_react7.createElement)(
      "div",
      { key, className: "gm-note gm-warn" },
      div("", t("conflicting", { key })),
      sides.map(({ id, text }) => (0, import_react7.createElement)("div", { key: id }, (0, import_react7.createElement)("code", null, id), " ", prose(text)))
    )),
    unfit.length > 0 && div(
      "gm-note gm-warn",
      t("unfit", { count: unfit.length }),
      unfit.slice(0, MAX_NAMED).map((id) => (0, import_react7.createElement)(import_react7.Fragment, { key: id }, " ", (0, import_react7.createElement)("code", null, id))),
      unfit.length > MAX_NAMED && " …"
    ),
    div("gm-row", shown.map(pill), (0, import_react7.createElement)("input", {
      className: "gm-grow",
      type: "search",
      placeholder: t("search"),
      "aria-label": t("search"),
      value: filter.search,
      onChange: (event) => setFilter({ ...filter, search: event.target.value, limit: PAGE_SIZE })
    })),
    memories.length === 0 && div("gm-faint", t("none")),
    (0, import_react7.createElement)("ul", null, memories.map((memory) => (0, import_react7.createElement)("li", { key: memory.id }, card(memory, commands.get(memory.id), reasons.get(memory.id))))),
    memories.length < counts[filter.group] && (0, import_react7.createElement)("button", { onClick: () => setFilter({ ...filter, limit: filter.limit + 4 * PAGE_SIZE }) }, t("more"))
  );
}

// client/page.js
function Page({ sessionId, useSessions }) {
  const open = useSessions(openChat);
  const chat = sessionId ?? open;
  const [chosen, choose] = (0, import_react8.useState)("");
  const [tab, setTab] = (0, import_react8.useState)("memories");
  const answer = useRoute("workspaces", {}, chat);
  const all = answer.value?.workspaces ?? [];
  const own = all.find(({ sessionIds }) => chat && sessionIds.includes(chat));
  const workspace = all.find(({ id }) => id === chosen) ?? own ?? all[0];
  const chooser = workspace && !(sessionId && own) && (0, import_react8.createElement)("select", {
    "aria-label": t("workspace"),
    title: workspace.path,
    value: workspace.id,
    onChange: (event) => choose(event.target.value)
  }, all.map(({ id, title }) => (0, import_react8.createElement)("option", { key: id, value: id }, title)));
  return div(
    sessionId ? "gm gm-tab" : "gm",
    div("gm-row", (0, import_react8.createElement)("h2", { className: "gm-grow" }, t("title")), chooser),
    workspace && (0, import_react8.createElement)(WorkspacePage, { key: workspace.id, workspaceId: workspace.id, chat: workspace === own ? chat : void 0, tab, setTab }),
    !workspace && (answer.value ? div("gm-faint", t("noWorkspace")) : pending(answer))
  );
}
function WorkspacePage({ workspaceId, chat, tab, setTab }) {
  const [filter, setFilter] = (0, import_react8.useState)(FIRST_FILTER);
  const [saves, setSaves] = (0, import_react8.useState)(0);
  const answer = useRoute("overview", { workspaceId, ...queryOf(filter) }, saves);
  const overview = answer.error ? void 0 : answer.value;
  const tabButton = (id) => (0, import_react8.createElement)("button", { role: "tab", "aria-selected": tab === id, onClick: () => setTab(id) }, t(id));
  return (0, import_react8.createElement)(
    import_react8.Fragment,
    null,
    (0, import_react8.createElement)(Capture, { workspaceId, writesFiles: answer.value?.rememberWritesFiles, onSaved: () => setSaves((count) => count + 1) }),
    (0, import_react8.createElement)("div", { className: "gm-tabs", role: "tablist" }, tabButton("memories"), tabButton("files")),
    tab === "files" && (0, import_react8.createElement)(Files, { key: chat, place: { workspaceId, sessionId: chat } }),
    tab === "memories" && (overview ? (0, import_react8.createElement)(Memories, { overview, filter, setFilter }) : pending(answer))
  );
}

// client/index.js
var inject = ["slots", "connection", "locale"];
function apply(ctx2) {
  mount(ctx2, { "settings.section": Page, "conversation.view": Page, "conversation.input.dock": Dock });
}
return module.exports;
} });
