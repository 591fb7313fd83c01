// The Memories tab, and the tab that tries a prompt.

/** @import { Item, Verdict } from './api.js' */
import { call } from './api.js'
import { card } from './card.js'
import { attempt, button, div, fill, h, prose, tag } from './dom.js'
import { t } from './words.js'

const PAGE_SIZE = 30
const PAUSE_MS = 150

/**
 * Calls `show` once typing pauses.
 * @param {HTMLElement} box
 * @param {() => Promise<unknown>} show
 */
function onTyping(box, show) {
  let timer = 0
  box.oninput = () => {
    clearTimeout(timer)
    timer = setTimeout(() => attempt(show), PAUSE_MS)
  }
}

export function memoriesTab() {
  const box = h('input', { type: 'search', placeholder: t('search'), ariaLabel: t('search') })
  const [filters, list] = [div('row'), div('stack')]
  let [status, limit, latest] = ['', PAGE_SIZE, 0]

  /** @param {number} [focus] */
  const show = async focus => {
    const request = ++latest
    /** @type {{ statuses: Record<string, number>, items: Item[] }} */
    const { statuses, items } = await call('search', { text: box.value, status: status || undefined, limit })
    if (request !== latest) return
    /** @type {Record<string, number>} */
    const counts = { '': Object.values(statuses).reduce((sum, count) => sum + count, 0), ...statuses }
    counts[status] ??= 0
    const choose = async (/** @type {string} */ chosen) => {
      ;[status, limit] = [chosen, PAGE_SIZE]
      await show(0)
    }
    fill(filters, Object.entries(counts).map(([name, count]) =>
      Object.assign(button(`${t(name || 'all')} ${count}`, () => choose(name)), { ariaPressed: String(name === status) })))

    const cards = items.map((item, position) => card(item, () => show(position), { showsStatus: true }))
    const more = () => {
      limit += 2 * PAGE_SIZE
      return show(items.length)
    }
    fill(list, cards, items.length === 0 && div('faint', t('none')), items.length < counts[status] && div('row', button(t('more'), more)))
    if (focus !== undefined) cards[Math.min(focus, cards.length - 1)]?.focus()
  }
  onTyping(box, () => show())
  return { element: div('pane', div('column stack', div('heading stack', box, filters), list)), start: () => (box.focus(), show()) }
}

/**
 * @typedef {{ id: string, text: string, score: number, breakdown: { terms: [string, number][], paths: number, tags: number } }} Served
 * @typedef {{ text: string, tokens: number, memories: Served[] }} Recall
 */

export function tryTab() {
  const box = h('textarea', { placeholder: t('prompt'), ariaLabel: t('prompt') })
  const result = h('div', { className: 'stack', ariaLive: 'polite' })
  const show = async () => {
    const text = box.value
    const answer = text.trim() && (await call('try', { text }))
    if (text === box.value) fill(result, answer && explanation(answer))
  }
  onTyping(box, show)
  return { element: div('pane', div('column stack', box, result)), start: () => box.focus() }
}

/** @param {{ recall: Recall, pinned: Recall, budget: number, leftOut: { text: string, verdict: Verdict }[] }} answer */
function explanation({ recall, pinned, budget, leftOut }) {
  /** @param {Served} served */
  const reasons = ({ id, text, score, breakdown: { terms, paths, tags } }) => div('card stack',
    div('text', prose(text)),
    div('row',
      terms.map(([term, share]) => tag('good', `${term} ${share.toFixed(1)}`)),
      paths > 0 && tag('good', t('byPath')),
      tags > 0 && tag('good', t('byTag')),
      h('span', { className: 'faint' }, `= ${score.toFixed(2)} · ${id}`),
    ),
  )
  return [
    h('h1', {}, recall.text ? t('gets', recall.tokens, budget) : t('getsNothing')),
    recall.text && h('pre', {}, recall.text),
    pinned.text && div('faint', t('andPinned', pinned.memories.length, pinned.tokens)),
    recall.text && [h('h2', {}, t('because')), recall.memories.map(reasons)],
    leftOut.length > 0 && h('h2', {}, t('leftOut')),
    leftOut.map(({ text, verdict: { id, reason, detail } }) => div('card stack',
      div('text', prose(text)),
      div('row', tag('warn', t(reason)), h('span', { className: 'faint' }, prose(detail), ` · ${id}`)),
    )),
  ]
}
