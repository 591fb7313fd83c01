// The Review tab: the plan at the side, and one group at a time.

/** @import { Group, Item } from './api.js' */
import { call } from './api.js'
import { card, decide, isPinnableRule, keyOf, timesHeard } from './card.js'
import { button, div, fill, h, tag } from './dom.js'
import { t } from './words.js'

/** @param {Group} group */
const titleOf = ({ concern, sections, heard }) => (concern ? t(concern) : heard ? timesHeard(heard) : sections.join(' · ') || t('untitled'))
/** @param {Group} group */
const sourceOf = ({ concern, role, source, heard }) =>
  (concern ? t('problems') : heard ? t('lessons') : role === 'agent' ? t('proposals', source) : source)

export class Queue {
  #groups
  #total
  #current = 0
  #summary = h('p', { className: 'faint' })
  #progress = h('progress', {})
  #column = div('column stack')
  #entries

  /**
   * @param {Group[]} groups
   * @param {() => unknown} replan Called when the last group is decided.
   */
  constructor(groups, replan) {
    this.#groups = groups
    this.#total = groups.reduce((sum, { count }) => sum + count, 0)
    this.replan = replan
    this.#entries = groups.map((_, index) => button('', () => this.show(index)))
    groups.forEach((_, index) => this.#label(index))
    const plan = groups.map((group, index) => [
      (index === 0 || sourceOf(group) !== sourceOf(groups[index - 1])) && h('h2', {}, sourceOf(group)),
      this.#entries[index],
    ])
    this.element = groups.length === 0
      ? div('empty stack', h('h1', {}, t('allDone')), div('faint', t('allDoneWhy')))
      : div('split', h('nav', { className: 'plan', ariaLabel: t('review') }, this.#summary, this.#progress, plan), div('pane', this.#column))
  }

  /**
   * @param {number} index
   * @param {number} [focus] The position of the memory to put the focus on.
   * @returns {Promise<Item[]>}
   */
  async show(index, focus = 0) {
    if (!this.#groups[index]) return []
    const before = this.#current
    this.#current = index
    /** @type {Item[]} */
    const items = await call('group', { group: index })
    if (this.#current !== index) return items
    this.#groups[index].count = items.length
    for (const changed of [before, index]) this.#label(changed)
    const decided = this.#total - this.#groups.reduce((sum, { count }) => sum + count, 0)
    this.#summary.textContent = this.#progress.ariaLabel = t('progress', decided, this.#total)
    this.#progress.value = decided / this.#total

    const cards = items.map((item, position) => card(item, () => this.#afterDecision(position)))
    fill(this.#column, this.#heading(items), cards, items.length === 0 && div('faint', t('groupDone')))
    this.#entries[index].scrollIntoView({ block: 'nearest' })
    if (index !== before) this.#column.parentElement?.scrollTo(0, 0)
    cards[Math.min(focus, cards.length - 1)]?.focus()
    return items
  }

  /** @param {number} focus */
  async #afterDecision(focus) {
    if ((await this.show(this.#current, focus)).length === 0) await this.#goOn()
  }

  /** Shows the next group that has anything left, starting over at the end. */
  async #goOn() {
    const isOpen = (/** @type {Group} */ { count }) => count > 0
    const next = this.#groups.findIndex((group, index) => index > this.#current && isOpen(group))
    const index = next >= 0 ? next : this.#groups.findIndex(isOpen)
    if (index < 0) await this.replan()
    else if ((await this.show(index)).length === 0 && this.#current === index) await this.#goOn()
  }

  /** @param {number} index */
  #label(index) {
    const [group, entry, isCurrent] = [this.#groups[index], this.#entries[index], index === this.#current]
    fill(entry, h('span', { className: 'grow' }, titleOf(group)), tag(group.concern && group.count ? 'bad' : '', String(group.count || '✓')))
    Object.assign(entry, { ariaCurrent: String(isCurrent), tabIndex: isCurrent ? 0 : -1, className: group.count ? '' : 'done' })
  }

  /** @param {Item[]} items */
  #heading(items) {
    const group = this.#groups[this.#current]
    const isContest = items.length > 1 && group.concern === 'conflict'
    const [evidenced, rules] = [items.filter(item => item.hasEvidence), items.filter(isPinnableRule)]
    /** @type {(action: string, chosen: Item[], className?: string) => HTMLElement | false} */
    const forAll = (action, chosen, className) => chosen.length > 0 &&
      button(t(`${action}All`, chosen.length), () => decide(action, chosen, () => this.#afterDecision(0)), { key: keyOf(action).toUpperCase(), className })
    const isAllEvidenced = evidenced.length === items.length

    return div('heading stack',
      div('', h('h2', {}, sourceOf(group)), h('h1', {}, titleOf(group))),
      div('row',
        items.length > 1 && group.concern === 'gone' && [forAll('retain', items), forAll('reject', items, 'danger')],
        items.length > 1 && !isContest && group.concern !== 'gone' && [
          forAll('vouch', isAllEvidenced ? [] : items, 'primary'),
          forAll('approve', evidenced, isAllEvidenced ? 'primary' : ''),
          forAll('pin', rules),
          forAll('reject', items, 'danger'),
        ],
        div('faint grow', isContest && t('pickOne')),
        this.#current > 0 && button(t('back'), () => this.show(this.#current - 1), { key: 'b', className: 'quiet' }),
        button(t('skip'), () => this.#goOn(), { key: 's', className: 'quiet' }),
      ),
    )
  }
}
