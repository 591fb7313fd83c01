// One memory, with all that a decision on it would sign, and the decisions themselves.

/** @import { Diff, Item, Other, Use } from './api.js' */
/** @import { Child } from './dom.js' */
import { decide, decisionButton, keyOf } from './decide.js'
import { button, div, h, tag } from './dom.js'
import { editor } from './editor.js'
import { finding } from './findings.js'
import { showHistory } from './history.js'
import { keepPlace, kept } from './kept.js'
import { prose } from './prose.js'
import { date, knows, number, t } from './words.js'

/**
 * @typedef {object} Options
 * @property {boolean} [showsStatus]
 * @property {boolean} [isBrief] It is approved already, and is only there to be pinned or unpinned.
 * @property {string} [prompt] The one that it was left out for.
 */

/** @type {Record<string, string>} */
const TONES = { passed: 'good', served: 'good', violated: 'bad', broken: 'warn', quarantine: 'warn', irrelevant: 'warn' }
const MILD = ['expired', 'review-due', 'likely-replacement', 'missed']

/**
 * @param {Item} item
 * @param {Options} [options]
 */
export function card(item, options = {}) {
  const { showsStatus, isBrief, prompt } = options
  const { concerns, verdict } = item
  const history = h('div', { className: 'history stack', hidden: true })
  const toggleHistory = async () => {
    if (history.hidden) await showHistory(history, item)
    history.hidden = !history.hidden
  }
  const decisions = actions(item, options, () => body.open())
  // With the editor open, nothing may act on the text that it hides.
  const body = editor(item, isEditing => decisions.forEach(each => (each.disabled = isEditing && !['v', 'e'].includes(each.dataset.key ?? ''))))
  body.draw()
  const standing = item.status === 'promoted' ? verdict.reason : item.status
  const needsReason = concerns.length === 0 && (prompt !== undefined || (item.status === 'promoted' && standing !== 'served'))
  const element = h('article', { className: `card stack ${isBrief ? 'brief' : ''}`, tabIndex: -1, ariaLabel: item.id },
    concerns.filter(concern => concern !== 'stale' || !item.actions.includes('retain'))
      .map(concern => div(`note ${MILD.includes(concern) ? 'warn' : 'bad'}`, t(`why.${concern}`))),
    item.quarantineReason && div('note bad', t('held', finding(item.quarantineReason))),
    item.uncited.map(({ uri, locator }) => div('note warn', prose(t('uncited', `${uri.replace(/^file:/, '')}${locator && `:${locator}`}`)))),
    body.element,
    needsReason && div('aside warn', prose(finding(verdict.detail)), knows(`remedy.${standing}`) && div('faint', prose(t(`remedy.${standing}`)))),
    item.heard && div('aside', div('faint', timesHeard(item.heard.count)), item.heard.words.map(words => div('text', prose(words)))),
    !isBrief && [
      item.use && div('aside', used(item.use)),
      evidence(item),
      item.supersedes.map(other => diff(`${t('supersedes', other.id)} · ${t(other.status)}`, item.diffs[other.id])),
      item.likelyReplaces && diff(t('likelyReplaces', item.likelyReplaces.id), item.diffs[item.likelyReplaces.id]),
      item.fileDiff && diff(t('nowInFile'), item.fileDiff),
      item.similar.map(similar),
    ],
    div('row',
      div('row about',
        showsStatus && tag(TONES[standing] ?? (item.status === 'promoted' ? 'bad' : ''), t(standing)),
        !isBrief && traits(item),
        h('span', { className: 'faint' }, isBrief && item.use ? usedInBrief(item.use, item.tokens) : origin(item)),
      ),
      div('row actions', decisions, button(t('history'), toggleHistory, { key: 'h', className: 'quiet' })),
    ),
    history,
  )
  element.addEventListener('focusin', () => keepPlace(item.id))
  return element
}

/** @param {Use} use */
function used({ since, conversations, last }) {
  if (last) return t('usedBy', number(conversations), date(last))
  return since ? t('neverSent', date(since)) : t('useUnknown')
}

/** @param {Use} use */
function usedInBrief({ conversations, last }, tokens = 0) {
  return [...(last ? [t('reachOf', number(conversations)), t('lastOn', date(last))] : [t('notSent')]), t('cost', tokens)].join(' · ')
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
    const what = ['citation', 'source'].includes(basis) ? `\`${uri}\` ${locator}` : finding(expected)
    return (!['watch', 'origin'].includes(basis) || outcome !== 'passed') && div(`aside ${TONES[outcome] ?? ''}`,
      tag(TONES[outcome] ?? '', `${level} · ${t(outcome)}`), ' ', prose(what),
      outcome !== 'passed' && div('faint', prose(finding(detail))),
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
 * @param {Options} options
 * @param {() => void} startEditing
 */
function actions(item, { isBrief, prompt }, startEditing) {
  const has = (/** @type {string} */ concern) => item.concerns.includes(concern)
  /** @type {Record<string, string>} */
  const labels = {
    approve: has('conflict') ? 'keep' : has('expired') ? 'unexpire' : has('review-due') ? 'renew' : 'approve',
    reject: item.status === 'promoted' ? 'revoke' : 'reject',
  }
  /** @param {string} action */
  const act = action => {
    const draft = kept.drafts[item.id] ?? item.text
    if (action === 'vouch' && draft !== item.text) return decide('reword', [item], draft)
    return decide(action, [item], action === 'trigger' ? prompt : undefined)
  }
  // A pin is an approval too, and a brief card does not show what that would settle.
  const isSound = item.concerns.length + item.supersedes.length === 0
  const offered = item.actions.filter(action => (isBrief ? isSound && action.endsWith('pin') : action !== 'trigger' || prompt))
  return offered.map(action => (action === 'edit'
    ? button(t('edit'), startEditing, { key: 'e' })
    : decisionButton(t(labels[action] ?? action), () => act(action), { key: keyOf(action), className: { reject: 'danger', replace: 'primary' }[action] })))
}
