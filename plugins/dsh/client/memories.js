// The list of memories, with its filters and warnings.

/** @import { Memory } from './card.js' */
import { createElement as h, Fragment } from 'react'
import { card } from './card.js'
import { div, prose } from './elements.js'
import { t } from './host.js'

/**
 * @typedef {{ statuses: Record<string, number>, withheld: number, memories: Memory[], unfit: string[],
 *   reasons: Record<string, string>, commands: Record<string, string>,
 *   conflicts: { key: string, memories: Memory[] }[], rememberWritesFiles: boolean }} Overview
 * @typedef {{ group: string, search: string, limit: number }} Filter
 */

const STATUSES = ['promoted', 'quarantine', 'superseded', 'rejected', 'revoked', 'erased', 'damaged']
const GROUPS = ['all', 'promoted', 'withheld', ...STATUSES.slice(1)]
const PAGE_SIZE = 50
/** The filter has the rest. */
const MAX_NAMED = 20

/** @type {Filter} */
export const FIRST_FILTER = { group: 'all', search: '', limit: PAGE_SIZE }

/** @param {Filter} filter */
export function queryOf({ group, search, limit }) {
  return { status: STATUSES.includes(group) ? group : undefined, withheld: group === 'withheld', search, limit }
}

/** @param {{ overview: Overview, filter: Filter, setFilter(filter: Filter): void }} props */
export function Memories({ overview, filter, setFilter }) {
  const { statuses, withheld, memories, conflicts, unfit } = overview
  // An id such as `constructor` must not find what every object inherits.
  const [commands, reasons] = [overview.commands, overview.reasons].map(byId => new Map(Object.entries(byId)))
  /** @type {Record<string, number>} */
  const counts = { ...statuses, withheld, all: Object.values(statuses).reduce((sum, count) => sum + count, 0) }
  const shown = GROUPS.filter(group => group === 'all' || group === filter.group || counts[group] > 0)
  const pill = (/** @type {string} */ group) => h('button', {
    key: group,
    'aria-pressed': group === filter.group,
    onClick: () => setFilter({ ...filter, group, limit: PAGE_SIZE }),
  }, `${t(group)} ${counts[group] ?? 0}`)

  return h(Fragment, null,
    conflicts.map(({ key, memories: sides }) => h('div', { key, className: 'gm-note gm-warn' },
      div('', t('conflicting', { key })),
      sides.map(({ id, text }) => h('div', { key: id }, h('code', null, id), ' ', prose(text))),
    )),
    unfit.length > 0 && div('gm-note gm-warn',
      t('unfit', { count: unfit.length }),
      unfit.slice(0, MAX_NAMED).map(id => h(Fragment, { key: id }, ' ', h('code', null, id))),
      unfit.length > MAX_NAMED && ' …',
    ),
    div('gm-row', shown.map(pill), h('input', {
      className: 'gm-grow',
      type: 'search',
      placeholder: t('search'),
      'aria-label': t('search'),
      value: filter.search,
      onChange: event => setFilter({ ...filter, search: event.target.value, limit: PAGE_SIZE }),
    })),
    memories.length === 0 && div('gm-faint', t('none')),
    h('ul', null, memories.map(memory => h('li', { key: memory.id }, card(memory, commands.get(memory.id), reasons.get(memory.id))))),
    memories.length < counts[filter.group] &&
      h('button', { onClick: () => setFilter({ ...filter, limit: filter.limit + 4 * PAGE_SIZE }) }, t('more')),
  )
}
