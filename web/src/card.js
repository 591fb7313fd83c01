// One memory, with all that a decision on it would sign, and the decisions themselves.

/** @import { Diff, Item, Other } from './api.js' */
/** @import { Child } from './dom.js' */
import { call } from './api.js'
import { ask, attempt, button, div, fill, h, prose, tag, toast } from './dom.js'
import { language, t } from './words.js'

/** @type {Record<string, string>} */
const TONES = { passed: 'good', served: 'good', violated: 'bad', broken: 'warn', quarantine: 'warn' }
let isDeciding = false

/** @param {string} action */
export const keyOf = action => ({ retain: 'o', replace: 'x' })[action] ?? action[0]

/** @param {Item} item */
export const isPinnableRule = item => item.kind === 'rule' && isPinnable(item)

/** @param {Item} item Its file no longer has it, so it can be kept and not approved. */
export const isAdrift = item => item.concerns.includes('gone') || item.concerns.includes('changed')

/** @param {Item} item A folder's memory stays with its folder. */
const isPinnable = item => !item.pinned && !item.paths?.length

/**
 * @param {string} action
 * @param {Item[]} items As they were shown.
 * @param {() => Promise<unknown>} refresh No other decision is taken until it has shown what this one did.
 * @param {string} [text]
 */
export async function decide(action, items, refresh, text) {
  if (isDeciding) return
  isDeciding = true
  try {
    const isWeighty = items.length > 1 || items[0].status === 'promoted'
    if (action === 'reject' && isWeighty && !(await ask(t('sure', items.length), t('yes')))) return
    const choices = items.map(({ id, digest, supersedes, likelyReplaces }) =>
      ({ id, digest, supersedes: supersedes.map(other => other.id), likelyReplaces: likelyReplaces?.id }))
    const { done, refused } = await call('decide', { action, choices, text })
    if (refused.length > 0) toast(refused.slice(0, 3).join('\n'), 'bad')
    else toast(t(`did.${action}`, done.length))
    // A refused edit stays in its box.
    if (done.length > 0 || action !== 'edit') await refresh()
  } finally {
    isDeciding = false
  }
}

/**
 * @param {Item} item
 * @param {() => Promise<unknown>} refresh
 * @param {{ showsStatus?: boolean }} [options]
 */
export function card(item, refresh, { showsStatus = false } = {}) {
  const [body, details] = [div('text', text(item)), h('dl', { className: 'facts', hidden: true })]
  const standing = item.status === 'promoted' ? item.verdict.reason : item.status
  const toggleHistory = async () => {
    if (details.hidden) fill(details, facts(item, await call('history', { id: item.id })))
    details.hidden = !details.hidden
  }
  const element = h('article', { className: 'card stack', tabIndex: -1, ariaLabel: item.id },
    item.concerns.filter(concern => concern !== 'stale' || !isAdrift(item))
      .map(concern => div(`note ${['review-due', 'likely-replacement', 'missed'].includes(concern) ? 'warn' : 'bad'}`, t(`why.${concern}`))),
    item.quarantineReason && div('note bad', t('held', item.quarantineReason)),
    body,
    item.heard && div('aside', div('faint', timesHeard(item.heard.count)), item.heard.words.map(words => div('text', prose(words)))),
    evidence(item),
    item.supersedes.map(other => diff(`${t('supersedes', other.id)} · ${t(other.status)}`, item.diffs[other.id])),
    item.likelyReplaces && diff(t('likelyReplaces', item.likelyReplaces.id), item.diffs[item.likelyReplaces.id]),
    item.fileDiff && diff(t('nowInFile'), item.fileDiff),
    item.similar.map(similar),
    div('row',
      showsStatus && tag(TONES[standing] ?? (item.status === 'promoted' ? 'bad' : ''), t(standing)),
      traits(item),
      h('span', { className: 'faint grow' }, origin(item)),
      div('row actions',
        actions(item, refresh, () => edit(item, body, element, refresh)),
        button(t('history'), toggleHistory, { key: 'h', className: 'quiet' }),
      ),
    ),
    details,
  )
  return element
}

/** @param {Item} item */
function text({ shown, provenance }) {
  const section = provenance?.section && shown.startsWith(`${provenance.section}:`) ? `${provenance.section}:` : ''
  return [section && h('span', { className: 'section' }, section), prose(shown.slice(section.length))]
}

/** @param {number} count */
export const timesHeard = count => (count === 1 ? t('heardOnce') : t('heard', count))

/** @param {Other} other */
const similar = ({ id, status, text }) => div('aside', div('faint', `${t('similar', id)} · ${t(status)}`), div('text', prose(text)))

/** @type {(label: string, runs: Diff) => Child} */
const diff = (label, runs) => div('aside warn', div('faint', label),
  div('text', runs.map(([change, run]) => (change === 'same' ? run : h(change === 'added' ? 'ins' : 'del', {}, run)))))

/**
 * A watch or an origin that holds is no reason to approve, so it is not listed.
 * @param {Item} item
 */
function evidence({ evidence = [], checks = [] }) {
  return checks.map(({ outcome, basis, expected, detail }, index) => {
    const { uri, locator, level, quote } = evidence[index]
    const what = ['citation', 'source'].includes(basis) ? `\`${uri}\` ${locator}` : expected
    return (!['watch', 'origin'].includes(basis) || outcome !== 'passed') && div(`aside ${TONES[outcome] ?? ''}`,
      tag(TONES[outcome] ?? '', `${level} · ${t(outcome)}`), ' ', prose(what),
      outcome !== 'passed' && div('faint', prose(detail)),
      basis === 'citation' && quote && h('pre', {}, quote),
    )
  })
}

/**
 * All that is out of the ordinary about what would be signed.
 * @param {Item} item
 */
function traits({ kind = 'fact', pinned, scope = 'project', privacy = 'internal', paths = [], tags = [], triggers = [], commands = [], expiresAt, reviewBy }) {
  const days = (Date.parse(reviewBy ?? '') - Date.now()) / 86_400_000
  const words = [kind !== 'fact' && kind, pinned && 'pinned', scope !== 'project' && scope, privacy !== 'internal' && privacy]
  return [
    words.map(word => word && tag('warn', t(word))),
    [...paths, ...tags.map(name => `#${name}`)].map(label => tag('', label)),
    commands.map(command => tag('warn', t('beforeCommand', command))),
    triggers.map(phrase => tag('', t('onTrigger', phrase))),
    reviewBy && (days < 14 || days > 210) && tag('warn', t('reviewOn', reviewBy.slice(0, 10))),
    expiresAt && tag('warn', t('expires', expiresAt.slice(0, 10))),
  ]
}

/** @param {Item} item */
function origin({ id, provenance, heard, checks = [] }) {
  const watches = checks.filter(({ basis }) => basis === 'watch').length
  const place = provenance?.file && `${provenance.file.split(/[\\/]/).at(-1)}:${provenance.line ?? 1}`
  const who = provenance && !(place && provenance.role === 'import') && t(`by.${provenance.role}`, provenance.name)
  return [id, place, heard ? t('learned') : who, watches > 0 && t('watches', watches)].filter(Boolean).join(' · ')
}

/**
 * @param {Item} item
 * @param {() => Promise<unknown>} refresh
 * @param {() => void} startEditing
 */
function actions(item, refresh, startEditing) {
  if (!['quarantine', 'promoted'].includes(item.status)) return []
  const has = (/** @type {string} */ concern) => item.concerns.includes(concern)
  /** @type {(action: string, label?: string, className?: string) => Child} */
  const act = (action, label = action, className = '') =>
    button(t(label), () => decide(action, [item], refresh), { key: keyOf(action), className })
  // A rule is approved even while the files break it.
  const canHold = !isAdrift(item) && (!has('stale') || item.kind === 'rule')
  const needsApproval = canHold && (item.status === 'quarantine' || item.concerns.length > 0)
  return [
    isAdrift(item) && act('retain'),
    canHold && item.likelyReplaces && act('replace', 'replace', 'primary'),
    needsApproval && (item.hasEvidence ? act('approve', has('review-due') ? 'renew' : has('conflict') ? 'keep' : 'approve') : act('vouch')),
    canHold && isPinnable(item) && act('pin'),
    button(t('edit'), startEditing, { key: 'e' }),
    act('reject', item.status === 'promoted' ? 'revoke' : 'reject', 'danger'),
  ]
}

/**
 * @param {Item} item
 * @param {HTMLElement} body
 * @param {HTMLElement} element
 * @param {() => Promise<unknown>} refresh
 */
function edit(item, body, element, refresh) {
  if (!body.isConnected) return
  const box = h('textarea', { value: item.text, ariaLabel: t('edit') })
  const save = () => decide('edit', [item], refresh, box.value)
  const cancel = () => {
    editor.replaceWith(body)
    element.focus()
  }
  const editor = div('stack editor', box, div('row', button(t('save'), save, { className: 'primary' }), button(t('cancel'), cancel)))
  box.onkeydown = event => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) attempt(save)
    if (event.key === 'Escape' && !event.isComposing) cancel()
  }
  body.replaceWith(editor)
  box.focus()
}

/**
 * @param {Item} item
 * @param {{ at: string, action: string, outcome?: string, actor: { name: string }, reason?: string, successor?: string }[]} events
 */
function facts({ canonicalKey, tokens, reviewBy, digest, checks = [] }, events) {
  const when = (/** @type {string} */ time) => new Date(time).toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'short' })
  /** @type {(label: string, value: Child) => Child} */
  const row = (label, value) => value && [h('dt', {}, label), h('dd', {}, value)]
  return [
    events.map(({ at, action, outcome, actor, reason, successor }) =>
      row(when(at), [t(outcome ?? action), actor.name, reason, successor && `→ ${successor}`].filter(Boolean).join(' · '))),
    checks.map(({ basis, expected }) => basis === 'watch' && row(t('watch'), prose(expected))),
    row(t('key'), canonicalKey),
    row(t('tokens'), tokens?.toString()),
    row(t('reviewBy'), reviewBy && when(reviewBy)),
    row(t('digest'), digest && h('code', {}, digest)),
  ]
}
