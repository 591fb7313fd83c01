// The tab that tries a prompt: what a model would get, and for the rest the reason and a remedy.

/** @import { Item } from './api.js' */
/** @import { View } from './decide.js' */
import { call } from './api.js'
import { div, fill, h, onTyping, tag } from './dom.js'
import { keep, kept } from './kept.js'
import { List } from './list.js'
import { prose } from './prose.js'
import { t } from './words.js'

/**
 * @typedef {{ id: string, text: string, score: number, breakdown: { terms: [string, number][], paths: number, tags: number } }} Served
 * @typedef {{ text: string, tokens: number, memories: Served[] }} Recall
 * @typedef {{ recall: Recall, pinned: Recall, budget: number, leftOut: Item[] }} Answer
 */

/** @returns {View} */
export function tryTab() {
  const box = h('textarea', { value: kept.prompt, placeholder: t('prompt'), ariaLabel: t('prompt') })
  const finder = h('input', { type: 'search', placeholder: t('expected'), ariaLabel: t('expected') })
  const [result, list] = [h('div', { className: 'stack', ariaLive: 'polite' }), new List()]
  const rest = h('section', { className: 'stack', hidden: true }, h('h2', {}, t('leftOut')), finder, list.element)
  let latest = 0

  /** @param {string} [at] */
  const refresh = async at => {
    const [request, prompt] = [++latest, box.value.trim()]
    keep({ prompt: box.value })
    /** @type {Answer | undefined} */
    const answer = prompt ? await call('try', { text: prompt, search: finder.value.trim(), at }) : undefined
    if (request !== latest) return
    rest.hidden = !answer
    fill(result, answer && served(answer))
    list.show(answer?.leftOut ?? [], { showsStatus: true, prompt })
    list.focus(at)
  }
  onTyping(box, refresh)
  onTyping(finder, refresh)
  return { element: div('pane', div('column stack', box, result, rest)), start: () => (box.focus(), refresh()), refresh }
}

/** @param {Answer} answer */
function served({ recall, pinned, budget }) {
  /** @param {Served} memory */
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
  ]
}
