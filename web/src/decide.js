// Sends a decision, and offers to undo the last one. Nothing is decided that has not had time to be seen.

/** @import { Failure, Item } from './api.js' */
/** @import { Warning } from './findings.js' */
import { call } from './api.js'
import { ask, button, div, fill, h, toast } from './dom.js'
import { refusal, warning } from './findings.js'
import { keepDraft, keepPlace, kept } from './kept.js'
import { prose } from './prose.js'
import { t } from './words.js'

/**
 * @typedef {{ number: number, action: string, ids: string[], named: { id: string, shown: string }[],
 *   warnings: Warning[], outworn: Warning[] }} Last
 * @typedef {{ element: HTMLElement, start: () => unknown, refresh: (at?: string) => Promise<unknown> }} View
 *   `start` shows the kept place, and `refresh` what a decision has done to the memory `at`.
 */

/** A second click or key that comes sooner than this after a decision was meant for the same one. */
const SETTLE_MS = 500

export const lastElement = h('footer', { className: 'last', role: 'status' })
/** @type {'ready' | 'deciding' | 'settling'} */
let phase = 'ready'
let settleTimer = 0
/** @type {Item[]} */
let inFlight = []
/** @type {View} */
let view

/** @param {View} shown */
export function decideIn(shown) {
  view = shown
}

/** @param {Item} item */
export const isBeingDecided = item => phase === 'deciding' && inFlight.includes(item)

/** @param {string} action */
export const keyOf = action => ({ retain: 'o', replace: 'x', unpin: 'p' })[action] ?? action[0]

/** @type {typeof button} */
export const decisionButton = (label, onclick, options) =>
  Object.assign(button(label, onclick, { ...options, className: `decides ${options?.className ?? ''}` }), { ariaDisabled: String(phase !== 'ready') })

/** @param {typeof phase} next */
function enterPhase(next) {
  clearTimeout(settleTimer)
  phase = next
  if (next === 'settling') settleTimer = setTimeout(enterPhase, SETTLE_MS, 'ready')
  for (const element of document.querySelectorAll('.decides')) element.ariaDisabled = String(next !== 'ready')
}

/**
 * @param {string} action
 * @param {Item[]} items As they were shown.
 * @param {string} [text]
 */
export async function decide(action, items, text) {
  const savesDraft = action === 'edit' || action === 'reword'
  if (phase === 'deciding' || (phase === 'settling' && action !== 'edit')) return
  if (!savesDraft && items.some(({ id, text }) => (kept.drafts[id] ?? text) !== text)) return toast(t('hasDraft'), 'bad')
  const consent = await confirm(action, items, text)
  if (!consent) return
  const shown = view
  inFlight = items
  enterPhase('deciding')
  try {
    /** @type {{ done: string[], refused: Failure[], last: Last | null }} */
    const { done, refused, last } = await call('decide', { action, choices: items.map(item => item.choice), text, ...consent })
    toast(refused.slice(0, 3).map(refusal).join('\n'), 'bad')
    showLast(last)
    if (refused.length === 0) items.forEach(({ id }) => keepDraft(id))
    if (view === shown) await view.refresh(items.length === 1 ? (done[0] ?? items[0].id) : undefined)
  } finally {
    enterPhase('settling')
  }
}

/**
 * Asks what a decision needs asked, and returns what the answer adds to the request.
 * @param {string} action
 * @param {Item[]} items
 * @param {string} [text]
 * @returns {Promise<object | false>}
 */
async function confirm(action, items, text) {
  const quoted = (/** @type {Item[]} */ some) => div('quoted stack', some.map(item => div('aside text', prose(item.shown))))
  /** @type {(label: string, value?: string) => HTMLInputElement} */
  const box = (label, value = '') => h('input', { value, placeholder: label, ariaLabel: label, autofocus: true })
  if (action === 'edit') return {}
  if (action === 'reject') {
    const reason = items.some(item => item.status === 'promoted') && box(t('reason'))
    if (!reason && items.length === 1) return {}
    const isSure = await ask([t('sure', items.length), quoted(items), reason], t(reason ? 'revoke' : 'yes'))
    return isSure && { text: reason ? reason.value : '' }
  }
  const alarming = items.filter(item => item.isAlarming)
  const despiteWarning = alarming.length > 0
  if (despiteWarning) {
    const reasons = [...new Set(alarming.flatMap(item => item.concerns))].map(concern => div('note bad', t(`why.${concern}`)))
    const shown = action === 'reword' ? [{ ...items[0], shown: text ?? '' }] : alarming
    if (!(await ask([t('despite'), reasons, quoted(shown)], t('yes')))) return false
  }
  if (action !== 'trigger') return { despiteWarning }
  const phrase = box(t('phrase'), text)
  return (await ask([t('triggerMeans'), quoted(items), phrase], t('vouch'), 'primary')) && { despiteWarning, text: phrase.value }
}

/** @param {Last | null} last */
export function showLast(last) {
  fill(lastElement, last && [
    last.warnings.map(each => div('note warn', prose(warning(each)))),
    last.outworn.map(({ file = '', line = '' }) => div('note warn', t('oldWording', file, line))),
    div('row', div('', t(`did.${last.action}`, last.ids.length)), names(last), button(t('undo'), () => undo(last), { key: 'u' })),
  ])
}

/** @param {Last} last */
function names({ ids, named }) {
  const title = named.map(({ id, shown }) => `${id}: ${shown}`).join('\n')
  return h('div', { className: 'named faint', title },
    named.map(({ id, shown }) => h('span', {}, h('code', {}, id), ' ', shown)),
    ids.length > named.length && div('', t('andMore', ids.length - named.length)))
}

/** @param {Last} last */
async function undo({ number, action }) {
  if (phase === 'deciding') return
  enterPhase('deciding')
  try {
    const { done } = await call('undo', { number })
    fill(lastElement, div('row', t(['reject', 'revoke', 'withdraw'].includes(action) ? 'undoneWaits' : 'undone')))
    keepPlace(done[0])
    await view.start()
  } finally {
    enterPhase('settling')
  }
}
