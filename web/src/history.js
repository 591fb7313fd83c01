// One memory's timeline: each step of its life, and each conversation that got it.

/** @import { Item } from './api.js' */
/** @import { Child } from './dom.js' */
import { call } from './api.js'
import { button, div, fill, h } from './dom.js'
import { finding } from './findings.js'
import { prose } from './prose.js'
import { moment, t } from './words.js'

/**
 * @typedef {{ at: string, action: string, outcome?: string, actor: { name: string }, reason?: string, successor?: string }} Event
 * @typedef {{ at: string, host: string, session: string, causes: string[], count: number }} Conversation
 */

const PAGE_SIZE = 20
const WITHDRAWALS = ['rejected', 'revoked', 'superseded', 'erased']

/** @type {(label: string, value: Child, className?: string) => Child} */
const row = (label, value, className = '') => value && [h('dt', { className }, label), h('dd', { className }, value)]

/**
 * @param {HTMLElement} element
 * @param {Item} item
 * @param {number} [limit] Of conversations, the latest.
 */
export async function showHistory(element, item, limit = PAGE_SIZE) {
  /** @type {{ events: Event[], conversations: Conversation[], total: number }} */
  const { events, conversations, total } = await call('history', { id: item.id, limit })
  const withdrawal = events.findLastIndex(({ action }) => WITHDRAWALS.includes(action))
  const steps = events.map(({ at, action, outcome, actor, reason, successor }, index) => ({
    // Times are whole seconds, and what was sent in the second of a withdrawal was sent before it.
    order: Date.parse(at) + (withdrawal >= 0 && index >= withdrawal ? 2 : 0),
    line: row(moment(at), [t(outcome ?? action), actor.name, reason && finding(reason), successor && `→ ${successor}`].filter(Boolean).join(' · '), 'step'),
  }))
  const sent = conversations.map(({ at, host, session, causes, count }) => ({
    order: Date.parse(at) + 1,
    line: row(moment(at), [t('sentTo', host), ' ', h('code', {}, session), ` · ${causes.map(cause => t(`cause.${cause}`)).join(', ')}`, count > 1 && ` · ×${count}`], 'sent'),
  }))
  const { canonicalKey, tokens, reviewBy, digest, checks = [] } = item
  fill(element,
    div('row',
      h('h2', { className: 'grow' }, total > 0 ? t('reached', total) : t('reachedNone')),
      total > conversations.length && button(t('earlier', total - conversations.length), () => showHistory(element, item, 10 * limit)),
    ),
    h('dl', { className: 'facts timeline' }, [...steps, ...sent].sort((a, b) => a.order - b.order).map(({ line }) => line)),
    h('dl', { className: 'facts' },
      checks.map(({ basis, expected }) => basis === 'watch' && row(t('watch'), prose(finding(expected)))),
      row(t('key'), canonicalKey),
      row(t('tokens'), tokens?.toString()),
      row(t('reviewBy'), reviewBy && moment(reviewBy)),
      row(t('digest'), digest && h('code', {}, digest)),
    ),
  )
}
