// The Overview tab: what is served, what that costs, and what is used.

/** @import { Item } from './api.js' */
/** @import { View } from './decide.js' */
/** @import { Child } from './dom.js' */
import { call } from './api.js'
import { chart } from './chart.js'
import { button, div, fill, h, tag } from './dom.js'
import { keep, keepPlace } from './kept.js'
import { List } from './list.js'
import { date, number, t } from './words.js'

/**
 * @typedef {object} Overview
 * @property {{ served: number, dueSoon: number, statuses: Record<string, number>, withheld: Record<string, number>, oldestWaiting: string | null }} summary
 * @property {string | null} since
 * @property {number} conversations
 * @property {number} tokens
 * @property {number} neverSent
 * @property {{ day: string, conversations: number, tokens: number }[]} days
 * @property {{ budget: number, tokens: number, items: Item[] }} start
 * @property {Item[]} most
 * @property {Item[]} least
 */

/**
 * @param {(tab: string) => unknown} open
 * @returns {View}
 */
export function overviewTab(open) {
  const column = div('column broad stack')
  const lists = [new List(), new List(), new List()]
  const [pins, most, least] = lists
  /** @param {string} [at] */
  const refresh = async at => {
    /** @type {Overview} */
    const overview = await call('overview')
    const { since, days, start } = overview
    const options = { isBrief: true }
    pins.show(start.items, options)
    most.show(overview.most, options)
    least.show(overview.least, options)
    fill(column,
      div('tiles', tiles(overview, open)),
      since
        ? div('pair',
          chart(t('tokensEach'), days.map(({ day, tokens, conversations }) => ({ day, value: Math.round(tokens / conversations) }))),
          chart(t('conversationsEach'), days.map(({ day, conversations }) => ({ day, value: conversations }))))
        : div('card faint', t('noReceipts')),
      section(t('startsWith'),
        div('row', h('progress', { className: 'grow', max: start.budget, value: start.tokens, ariaLabel: t('startsWith') }),
          div('faint', t('ofBudget', number(start.tokens), number(start.budget)))),
        start.items.length > 0 ? pins.element : div('faint', t('noPins'))),
      since && div('pair', section(t('mostUsed'), most.element), section(t('leastUsed'), least.element)),
    )
    lists.some(list => list.focus(at))
  }
  return { element: div('pane', column), start: () => refresh(), refresh }
}

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
const section = (title, ...children) => h('section', { className: 'stack', ariaLabel: title }, h('h1', {}, title), children)

/**
 * @param {Overview} overview
 * @param {(tab: string) => unknown} open
 */
function tiles({ summary: { served, dueSoon, statuses, withheld, oldestWaiting }, since, conversations, tokens, neverSent }, open) {
  /** @type {(label: string, count: number, notes: Child, go?: () => unknown) => HTMLElement} */
  const tile = (label, count, notes, go) =>
    fill(go ? button('', go, { className: 'card tile' }) : div('card tile'), h('h2', {}, label), div('figure', number(count)), div('faint row', notes))
  const review = () => open('review')
  const promoted = () => {
    keep({ search: '', status: 'promoted' })
    keepPlace(undefined, 'memories')
    return open('memories')
  }
  return [
    tile(t('served'), served, [since && neverSent > 0 && tag('', t('neverSentCount', number(neverSent))), dueSoon > 0 && tag('warn', t('dueSoon', number(dueSoon)))], promoted),
    tile(t('waiting'), statuses.quarantine ?? 0, oldestWaiting && t('oldest', date(oldestWaiting)), review),
    tile(t('withheld'), Object.values(withheld).reduce((sum, count) => sum + count, 0),
      Object.entries(withheld).map(([reason, count]) => tag('bad', `${t(reason)} ${number(count)}`)), review),
    tile(t('conversations'), conversations, since && t('averageSince', number(Math.round(tokens / conversations)), date(since))),
  ]
}
