// The Memories tab: all of them, by search and by status.

/** @import { Item } from './api.js' */
/** @import { View } from './decide.js' */
import { call } from './api.js'
import { button, div, fill, h, onTyping } from './dom.js'
import { keep, keepPlace, kept } from './kept.js'
import { List } from './list.js'
import { t } from './words.js'

const PAGE_SIZE = 30

/** @returns {View} */
export function memoriesTab() {
  const box = h('input', { type: 'search', value: kept.search, placeholder: t('search'), ariaLabel: t('search') })
  const [filters, list, end] = [div('row filters'), new List(), div('row faint')]
  const stray = h('div', { className: 'faint stray', hidden: true }, t('stray'))
  let [limit, latest] = [PAGE_SIZE, 0]

  /** @param {string} [at] It is shown and gets the focus, even if it no longer matches. */
  const refresh = async at => {
    const [request, { search, status }] = [++latest, kept]
    /** @type {{ statuses: Record<string, number>, items: Item[], firstIsStray: boolean }} */
    const { statuses, items, firstIsStray } = await call('search', { search, status: status || undefined, limit, at })
    if (request !== latest) return
    /** @type {Record<string, number>} */
    const counts = { '': Object.values(statuses).reduce((sum, count) => sum + count, 0), ...statuses }
    counts[status] ??= 0
    fill(filters, Object.entries(counts).map(([name, count]) =>
      Object.assign(button(`${t(name || 'all')} ${count}`, () => narrow({ status: name })), { ariaPressed: String(name === status) })))

    stray.hidden = !firstIsStray
    list.show(items, { showsStatus: true })
    const counted = items.filter(item => !status || item.status === status).length
    const more = () => {
      limit += 2 * PAGE_SIZE
      return refresh(items.at(-1)?.id)
    }
    fill(end, items.length === 0 && t('none'), counted < counts[status] && button(t('more'), more))
    list.focus(at)
  }
  /** @param {{ search?: string, status?: string }} change */
  const narrow = change => {
    limit = PAGE_SIZE
    keep(change)
    keepPlace(undefined, 'memories')
    return refresh()
  }
  onTyping(box, () => narrow({ search: box.value }))
  const start = () => {
    if (!kept.at.memories) box.focus()
    return refresh(kept.at.memories)
  }
  return { element: div('pane', div('column stack', div('heading stack', box, filters), stray, list.element, end)), start, refresh }
}
