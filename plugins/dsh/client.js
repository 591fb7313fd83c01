// The bundle's browser half: the Memory page. dsh loads exactly one script for a bundle, so this file has it all:
// the words, the styles, the components, and at the end every call into dsh.

/** @import * as ReactTypes from 'react' */
/** @import { Remembered } from './src/remember.js' */

/**
 * @typedef {{ outcome: string, basis: string, expected: string, detail: string }} Check
 * @typedef {{ id: string, status: string, text: string, kind?: string, pinned?: boolean, scope?: string,
 *   privacy?: string, paths?: string[], reviewBy?: string, createdAt?: string, checks?: Check[],
 *   evidence?: { level: string, uri: string }[], approvals?: { approver: string, approvedAt: string,
 *   attestation: string | null }[], provenance?: { role: string, name: string, session?: string, step?: number,
 *   file?: string, line?: number }, verdict: { reason: string, detail: string, remedy: string | null } }} Memory
 * @typedef {{ statuses: Record<string, number>, memories: Memory[], conflicts: { key: string, memories: Memory[] }[],
 *   rememberWritesFiles: boolean }} Overview
 * @typedef {{ absolutePath: string, displayPath: string, bytes: number, included: boolean, overBudget: boolean,
 *   truncatedTo?: number }} InstructionFile
 * @typedef {{ id: string, title: string, path: string, sessionIds: string[] }} Workspace
 * @typedef {object} Host What the page needs of dsh.
 * @property {typeof ReactTypes} React
 * @property {(key: string, values?: Record<string, unknown>) => string} t
 * @property {(route: string, payload?: object) => Promise<any>} call
 */

;(() => {
  /** @type {Record<string, [english: string, chinese: string]>} */
  const WORDS = {
    title: ['Memory', '记忆'],
    intro: ['Only memories that a person approved, and that still hold, reach the model.', '只有经人批准且仍然成立的记忆才会提供给模型。'],
    workspace: ['Workspace', '工作区'],
    noWorkspace: ['Add a workspace to see its memories.', '添加工作区后即可查看其记忆。'],
    loading: ['Loading…', '加载中…'],
    refresh: ['Refresh', '刷新'],
    fault: ['No memories are being served: {message}', '当前没有提供任何记忆：{message}'],
    memories: ['Memories', '记忆列表'],
    files: ['Instruction files', '指令文件'],

    fact: ['Something to remember', '要记住的内容'],
    scope: ['Scope', '范围'],
    propose: ['Propose', '提交审核'],
    write: ['Write to file', '写入文件'],
    bypass: [
      'Review is off (rememberWritesFiles). What is saved here, by you or by the agent, goes into every later prompt.',
      '审核已关闭（rememberWritesFiles）。你或智能体在此保存的内容会直接进入之后的每次提示。',
    ],
    written: ['Written to {file}, line {line}, without review.', '已写入 {file} 第 {line} 行，未经审核。'],
    waiting: ['{id} is in quarantine, in {file}. To approve it, run this in a terminal:', '{id} 已进入隔离区（{file}）。如要批准，请在终端运行：'],
    known: ['{id} was already there, in {file}.', '{id} 已存在（{file}）。'],
    unserved: ['{scope} memories are not served here: add that scope to the config.', '此处不提供 {scope} 范围的记忆：请在配置中加入该范围。'],

    search: ['Search', '搜索'],
    all: ['All', '全部'],
    none: ['No memories here.', '这里还没有记忆。'],
    more: ['Show more', '显示更多'],
    conflicting: ['Conflict over {key}: all are withheld until a person picks one.', '{key} 存在冲突：有人选定之前，全部暂停提供。'],
    why: ['Why', '原因'],
    remedy: ['Next step', '下一步'],
    checks: ['Checks', '核验'],
    from: ['From', '来源'],
    approved: ['Approved', '批准'],
    reviewBy: ['Review by', '复审期限'],
    paths: ['Paths', '路径'],
    session: ['session {session}', '会话 {session}'],
    step: ['step {step}', '第 {step} 步'],
    watch: ['(shows only that this exists)', '（只说明它存在）'],

    order: ['In order of precedence, the weakest first. The budget is {size}.', '按优先级从低到高排列。预算为 {size}。'],
    noFiles: ['The loader finds no instruction files here.', '加载器在此没有找到指令文件。'],
    loaded: ['loaded', '已加载'],
    overBudget: ['not loaded: over the budget', '未加载：超出预算'],
    skipped: ['not loaded: a copy, or too large', '未加载：内容重复或文件过大'],
    cut: ['cut to {size}', '截断至 {size}'],

    project: ['Project', '项目'],
    local: ['Local', '本地'],
    user: ['User', '用户'],
    agent: ['Agent', '智能体'],
    plugin: ['Plugin', '插件'],
    import: ['Import', '导入'],
    pinned: ['Pinned', '置顶'],
    'kind.fact': ['Fact', '事实'],
    'kind.decision': ['Decision', '决定'],
    'kind.preference': ['Preference', '偏好'],
    'kind.pitfall': ['Pitfall', '陷阱'],
    'kind.rule': ['Rule', '规则'],
    promoted: ['Promoted', '已批准'],
    quarantine: ['In quarantine', '待审核'],
    rejected: ['Rejected', '已拒绝'],
    revoked: ['Revoked', '已撤销'],
    superseded: ['Superseded', '已取代'],
    erased: ['Erased', '已抹除'],
    damaged: ['Damaged', '已损坏'],
    'reason.served': ['Served', '提供中'],
    'reason.unsigned': ['Withheld: not signed', '暂停：签名无效'],
    'reason.scope': ['Withheld: out of scope', '暂停：不在范围内'],
    'reason.expired': ['Withheld: expired', '暂停：已过期'],
    'reason.review-due': ['Withheld: review is due', '暂停：待复审'],
    'reason.conflict': ['Withheld: in conflict', '暂停：存在冲突'],
    'reason.stale': ['Withheld: stale', '暂停：已过时'],
    passed: ['passed', '通过'],
    violated: ['violated', '不成立'],
    broken: ['broken', '无法执行'],
    uncheckable: ['uncheckable', '无法核验'],
  }

  const STYLES = `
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
    .gm pre { max-height: 360px; overflow: auto; white-space: pre-wrap; }
    .gm-state { white-space: nowrap; color: var(--dsw-alias-label-secondary); }
    .gm-state::before { content: ''; display: inline-block; width: 7px; height: 7px; margin: 0 5px 1px 0;
      border-radius: 50%; background: var(--tone); }
    .gm-note { padding: 8px 12px; border-radius: 8px; overflow-wrap: anywhere; font-size: 13px; line-height: 20px;
      color: var(--dsw-alias-label-primary); background: color-mix(in srgb, var(--tone) 12%, transparent); }
    :is(.gm-text, .gm-note, .gm dd) code { padding: 1px 4px; border-radius: 4px; font: 12px var(--ds-font-family-code);
      background: var(--dsw-alias-interactive-bg-hover); user-select: all; }
    .gm-dock { box-sizing: border-box; width: calc(100% - 32px); max-width: 760px; margin: 0 auto 8px; }
    .gm-good { --tone: var(--dsw-alias-state-success-primary); }
    .gm-warn { --tone: var(--dsw-alias-state-warn-primary); }
    .gm-bad { --tone: var(--dsw-alias-state-error-primary); }
    .gm-idle { --tone: var(--dsw-alias-label-caption); }
  `

  const STATUSES = ['promoted', 'quarantine', 'superseded', 'rejected', 'revoked', 'erased', 'damaged']
  const PAGE_SIZE = 50
  /** @type {Record<string, string>} The worst comes first. */
  const OUTCOME_TONES = { violated: 'bad', broken: 'warn', passed: 'good', uncheckable: 'idle' }

  /** @param {number} bytes */
  const size = bytes => (bytes < 1024 ? `${bytes} B` : `${+(bytes / 1024).toFixed(1)} KiB`)
  /** @param {unknown} error */
  const messageOf = error => (error instanceof Error ? error.message : String(error))

  /**
   * Every stored string is given to React as a child, so it stays text.
   * @param {Host} host
   */
  function components({ React, t, call }) {
    const { createElement: h, useEffect, useState } = React
    /** @type {(className: string, ...children: ReactTypes.ReactNode[]) => ReactTypes.ReactElement} */
    const div = (className, ...children) => h('div', { className }, ...children)
    /** @type {(tone: string, label: string) => ReactTypes.ReactElement} */
    const state = (tone, label) => h('span', { className: `gm-state gm-${tone}` }, label)
    /** @param {string} text Its code spans are set in the code font. No other markup counts. */
    const prose = text => text.split(/(?<!`)`([^`\n]+)`(?!`)/).map((part, key) => (key % 2 ? h('code', { key }, part) : part))
    /** @type {(text: string) => ReactTypes.ReactElement} */
    const alert = text => h('div', { className: 'gm-note gm-bad', role: 'alert' }, prose(text))

    /**
     * Calls a route whenever its payload or `version` changes. The last answer stays until the next one comes.
     * @template T
     * @param {string} route
     * @param {object} payload
     * @param {unknown} [version]
     * @returns {{ value?: T, error?: string }}
     */
    function useRoute(route, payload, version) {
      const [answer, setAnswer] = useState({})
      useEffect(() => {
        let isCurrent = true
        const answered = call(route, payload).then(value => ({ value }), error => ({ error: messageOf(error) }))
        answered.then(next => isCurrent && setAnswer(next))
        return () => void (isCurrent = false)
      }, [route, JSON.stringify(payload), version])
      return answer
    }

    /** @param {{ error?: string }} answer */
    const pending = ({ error }) => (error ? alert(error) : div('gm-faint', t('loading')))

    /** @param {{ sessionId?: string }} props In a session's tab, the workspace is that session's. */
    function Page({ sessionId }) {
      const [chosen, choose] = useState('')
      /** @type {{ value?: { workspaces: Workspace[] }, error?: string }} */
      const answer = useRoute('workspaces', {}, sessionId)
      const all = answer.value?.workspaces ?? []
      const own = all.find(({ sessionIds }) => sessionId && sessionIds.includes(sessionId))
      const workspace = own ?? all.find(({ id }) => id === chosen) ?? all[0]
      const chooser = !own && workspace && h('select', {
        'aria-label': t('workspace'),
        title: workspace.path,
        value: workspace.id,
        onChange: (/** @type {ReactTypes.ChangeEvent<HTMLSelectElement>} */ event) => choose(event.target.value),
      }, all.map(({ id, title }) => h('option', { key: id, value: id }, title)))

      return div(sessionId ? 'gm gm-tab' : 'gm',
        div('gm-row', h('h2', { className: 'gm-grow' }, t('title')), chooser),
        workspace && h(WorkspacePage, { key: workspace.id, workspaceId: workspace.id }),
        !workspace && (answer.value ? div('gm-faint', t('noWorkspace')) : pending(answer)),
      )
    }

    /** @param {{ workspaceId: string }} props */
    function WorkspacePage({ workspaceId }) {
      const [tab, setTab] = useState('memories')
      const [filter, setFilter] = useState({ status: '', search: '', limit: PAGE_SIZE })
      const [version, setVersion] = useState(0)
      const refresh = () => setVersion(last => last + 1)
      // Approvals are made in a terminal, so the page looks again when the person comes back.
      useEffect(() => {
        window.addEventListener('focus', refresh)
        return () => window.removeEventListener('focus', refresh)
      }, [])
      /** @type {{ value?: Overview, error?: string }} */
      const overview = useRoute('overview', { workspaceId, ...filter, status: filter.status || undefined }, version)
      const tabButton = (/** @type {string} */ id) =>
        h('button', { role: 'tab', 'aria-selected': tab === id, onClick: () => setTab(id) }, t(id))

      return h(React.Fragment, null,
        overview.value && h(Capture, { workspaceId, writesFiles: overview.value.rememberWritesFiles, onSaved: refresh }),
        h('div', { className: 'gm-tabs', role: 'tablist' }, tabButton('memories'), tabButton('files')),
        tab === 'files' && h(Files, { workspaceId, version }),
        tab === 'memories' && (overview.value ? h(Memories, { overview: overview.value, filter, setFilter }) : pending(overview)),
        div('gm-row', h('button', { onClick: refresh }, t('refresh'))),
      )
    }

    /** @param {{ workspaceId: string, writesFiles: boolean, onSaved(): void }} props */
    function Capture({ workspaceId, writesFiles, onSaved }) {
      const [fact, setFact] = useState('')
      const [scope, setScope] = useState('project')
      const [result, setResult] = useState(/** @type {{ saved?: Remembered, error?: string, isBusy?: boolean }} */ ({}))
      const canSave = fact.trim() !== '' && !result.isBusy
      /** @param {ReactTypes.SyntheticEvent} event */
      const save = async event => {
        event.preventDefault()
        if (!canSave) return
        setResult({ isBusy: true })
        try {
          setResult({ saved: await call('remember', { workspaceId, fact, scope }) })
          setFact('')
          onSaved()
        } catch (error) {
          setResult({ error: messageOf(error) })
        }
      }
      /** @param {ReactTypes.KeyboardEvent} event Enter also confirms a word in an input method, as for Chinese. */
      const onKeyDown = event => event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing && save(event)
      /** @type {(set: (value: string) => void) => (event: { target: { value: string } }) => void} */
      const into = set => event => set(event.target.value)

      return h(React.Fragment, null,
        writesFiles ? alert(t('bypass')) : div('gm-faint', t('intro')),
        h('form', { className: 'gm-row', onSubmit: save },
          h('textarea', { rows: 1, placeholder: t('fact'), 'aria-label': t('fact'), value: fact, onChange: into(setFact), onKeyDown }),
          h('select', { 'aria-label': t('scope'), value: scope, onChange: into(setScope) },
            ['project', 'local', 'user'].map(value => h('option', { key: value, value }, t(value)))),
          h('button', { type: 'submit', disabled: !canSave }, t(writesFiles ? 'write' : 'propose')),
        ),
        result.error && alert(result.error),
        result.saved && receipt(result.saved),
      )
    }

    /** @param {Remembered} saved */
    function receipt(saved) {
      const { bypassedReview, command, scopeIsServed } = saved
      return h('div', { className: `gm-note gm-${scopeIsServed ? 'good' : 'warn'}`, role: 'status' },
        div('', t(bypassedReview ? 'written' : command ? 'waiting' : 'known', saved)),
        command && h('code', null, command),
        scopeIsServed === false && div('', t('unserved', saved)),
      )
    }

    /**
     * @typedef {{ status: string, search: string, limit: number }} Filter
     * @param {{ overview: Overview, filter: Filter, setFilter(filter: Filter): void }} props
     */
    function Memories({ overview: { statuses, memories, conflicts }, filter, setFilter }) {
      const countOf = (/** @type {string} */ status) =>
        status ? (statuses[status] ?? 0) : Object.values(statuses).reduce((sum, count) => sum + count, 0)
      const shown = ['', ...STATUSES].filter(status => !status || status === filter.status || countOf(status) > 0)
      const pill = (/** @type {string} */ status) => h('button', {
        key: status,
        'aria-pressed': status === filter.status,
        onClick: () => setFilter({ ...filter, status, limit: PAGE_SIZE }),
      }, `${t(status || 'all')} ${countOf(status)}`)

      return h(React.Fragment, null,
        conflicts.map(({ key, memories: sides }) => h('div', { key, className: 'gm-note gm-warn' },
          div('', t('conflicting', { key })),
          sides.map(({ id, text }) => h('div', { key: id }, h('code', null, id), ' ', prose(text))),
        )),
        div('gm-row', shown.map(pill), h('input', {
          className: 'gm-grow',
          type: 'search',
          placeholder: t('search'),
          'aria-label': t('search'),
          value: filter.search,
          onChange: event => setFilter({ ...filter, search: event.target.value, limit: PAGE_SIZE }),
        })),
        memories.length === 0 && div('gm-faint', t('none')),
        h('ul', null, memories.map(memory => h('li', { key: memory.id }, card(memory)))),
        memories.length < countOf(filter.status) &&
          h('button', { onClick: () => setFilter({ ...filter, limit: filter.limit + 4 * PAGE_SIZE }) }, t('more')),
      )
    }

    /** @param {Memory} memory */
    function card(memory) {
      const { id, text, status, kind, scope, pinned, checks = [], verdict: { reason } } = memory
      const worst = Object.keys(OUTCOME_TONES).find(outcome => checks.some(check => check.outcome === outcome))
      // The page runs no rule script, so it cannot say that one passes.
      const isUnrun = worst === 'passed' && checks.some(({ basis }) => basis === 'rule-script')
      const outcome = !worst || isUnrun ? 'uncheckable' : worst
      const standing = status === 'promoted'
        ? state(reason === 'served' ? 'good' : 'bad', t(`reason.${reason}`))
        : state(status === 'quarantine' ? 'warn' : 'idle', t(status))
      const traits = [kind && t(`kind.${kind}`), scope && t(scope), pinned && t('pinned')].filter(Boolean)

      return h('details', null,
        h('summary', null,
          text && div('gm-text', prose(text)),
          div('gm-row',
            standing,
            kind && state(OUTCOME_TONES[outcome], `${t('checks')}: ${t(outcome)}`),
            h('span', { className: 'gm-faint gm-grow' }, traits.join(' · ')),
            h('code', { className: 'gm-faint' }, id),
          ),
        ),
        h('dl', null, facts(memory).map(([label, value]) =>
          value && h(React.Fragment, { key: label }, h('dt', null, t(label)), h('dd', null, value)))),
      )
    }

    /**
     * @param {Memory} memory
     * @returns {[label: string, value: ReactTypes.ReactNode][]}
     */
    function facts({ verdict, checks = [], evidence = [], provenance, approvals = [], createdAt, reviewBy, paths }) {
      /** @type {(...parts: unknown[]) => string} */
      const listed = (...parts) => parts.filter(Boolean).join(' · ')
      const checkLines = checks.map(({ outcome, basis, expected, detail }, index) => h('div', { key: index },
        state(OUTCOME_TONES[outcome], t(outcome)),
        prose(` · ${listed(evidence[index].level, basis === 'source' ? evidence[index].uri : expected)}`),
        outcome !== 'passed' && div('gm-faint', prose(detail)),
        basis === 'watch' && h('span', { className: 'gm-faint' }, ` ${t('watch')}`),
      ))
      const { role, name, session, step, file, line } = provenance ?? {}
      const approval = approvals.at(-1)
      return [
        ['why', prose(verdict.detail)],
        ['remedy', verdict.remedy && prose(verdict.remedy)],
        ['checks', checks.length > 0 && checkLines],
        ['from', role && listed(`${name} (${t(role)})`, session && t('session', { session }), step && t('step', { step }),
          file && [file, line].filter(Boolean).join(':'), createdAt?.slice(0, 10))],
        ['approved', approval && listed(approval.approver, approval.approvedAt.slice(0, 10), approval.attestation)],
        ['reviewBy', reviewBy?.slice(0, 10)],
        ['paths', paths?.join(', ')],
      ]
    }

    /** @param {{ workspaceId: string, version: number }} props */
    function Files({ workspaceId, version }) {
      /** @type {{ value?: { files: InstructionFile[], maxBytes: number }, error?: string }} */
      const answer = useRoute('inspect', { workspaceId }, version)
      if (!answer.value) return pending(answer)
      const { files, maxBytes } = answer.value
      return h(React.Fragment, null,
        div('gm-faint', files.length > 0 ? t('order', { size: size(maxBytes) }) : t('noFiles')),
        h('ul', null, files.map(file => h(FileRow, { key: file.absolutePath, workspaceId, file, version }))),
      )
    }

    /** @param {{ workspaceId: string, file: InstructionFile, version: number }} props */
    function FileRow({ workspaceId, file: { absolutePath, displayPath, bytes, included, overBudget, truncatedTo }, version }) {
      const [isOpen, setOpen] = useState(false)
      const fate = truncatedTo !== undefined ? state('warn', t('cut', { size: size(truncatedTo) }))
        : included ? state('good', t('loaded'))
        : state(overBudget ? 'bad' : 'idle', t(overBudget ? 'overBudget' : 'skipped'))
      /** @param {ReactTypes.SyntheticEvent<HTMLDetailsElement>} event */
      const onToggle = event => setOpen(event.currentTarget.open)
      return h('li', null, h('details', { onToggle },
        h('summary', { title: absolutePath },
          div('gm-row', h('code', { className: 'gm-grow' }, displayPath), fate, h('span', { className: 'gm-faint' }, size(bytes)))),
        isOpen && h(FileText, { workspaceId, absolutePath, version }),
      ))
    }

    /** @param {{ workspaceId: string, absolutePath: string, version: number }} props */
    function FileText({ workspaceId, absolutePath, version }) {
      /** @type {{ value?: { text: string }, error?: string }} */
      const answer = useRoute('read', { workspaceId, absolutePath }, version)
      return answer.value ? h('pre', { tabIndex: 0 }, answer.value.text) : pending(answer)
    }

    /** @param {{ sessionId: string, session?: { running?: boolean } }} props It asks again as each turn ends. */
    function FaultNotice({ sessionId, session }) {
      /** @type {{ value?: { message: string | null } }} */
      const { value } = useRoute('fault', { sessionId }, session?.running)
      return value?.message ? h('div', { className: 'gm-note gm-warn gm-dock', role: 'status' }, prose(t('fault', value))) : null
    }

    return { Page, FaultNotice }
  }

  /**
   * @param {any} ctx dsh's client context.
   * @param {typeof ReactTypes} React
   */
  function mount(ctx, React) {
    const id = 'governed-memory'
    const [en, zh] = [0, 1].map(language => Object.fromEntries(Object.entries(WORDS).map(([key, words]) => [key, words[language]])))
    ctx.effect(() => ctx.locale.register(id, { en, zh }))
    ctx.effect(() => {
      const style = document.head.appendChild(Object.assign(document.createElement('style'), { textContent: STYLES }))
      return () => style.remove()
    })

    const t = ctx.locale.bind(id)
    /** @type {Host['call']} */
    const call = async (route, payload = {}) => {
      const result = await ctx.connection.rpc.call(`/${id}`, route, payload)
      if (!result.ok) throw new Error(result.error.message)
      return result.value
    }
    const { Page, FaultNotice } = components({ React, t, call })
    const seats = { 'settings.section': Page, 'conversation.view': Page, 'conversation.input.dock': FaultNotice }
    for (const [name, component] of Object.entries(seats)) {
      ctx.slots.inject(name, () => ctx.slots.register({ name, id, order: 50, locale: id, label: () => t('title') }, component))
    }
  }

  const { __ModuleLoader__: loader } = /** @type {any} */ (window)
  loader.load({
    id: 'dsh-governed-memory',
    /** @param {(name: string) => any} require */
    factory: require => ({
      inject: ['slots', 'connection', 'locale'],
      apply: (/** @type {unknown} */ ctx) => mount(ctx, require('react')),
    }),
  })
})()
