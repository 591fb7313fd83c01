// The Review tab: the plan at the side, and one group at a time.

/** @import { Group, Item } from './api.js' */
import { call } from './api.js'
import { timesHeard } from './card.js'
import { decide, decisionButton, keyOf } from './decide.js'
import { button, div, fill, h, tag } from './dom.js'
import { kept } from './kept.js'
import { List } from './list.js'
import { t } from './words.js'

/** @param {Group} group */
const titleOf = ({ concern, sections, heard }) => (concern ? t(concern) : heard ? timesHeard(heard) : sections.join(' · ') || t('untitled'))
/** @param {Group} group */
const sourceOf = ({ concern, role, source, heard }) =>
  (concern ? t('problems') : heard ? t('lessons') : role === 'agent' ? t('proposals', source) : source)
/** @param {Group} group */
const isOpen = ({ left }) => left > 0

export class Queue {
  element = div('split')
  /** @type {Group[]} */
  #groups = []
  /** @type {HTMLElement[]} */
  #entries = []
  #current = 0
  #latest = 0
  #summary = h('p', { className: 'faint' })
  #progress = h('progress', {})
  #plan = h('nav', { className: 'plan', ariaLabel: t('review') })
  #heading = div('heading stack')
  #list = new List()
  #pane = div('pane', div('column stack', this.#heading, this.#list.element))

  /** Asks for the plan, which keeps what is decided and gains what is new, and goes to the kept place. */
  async start() {
    /** @type {{ groups: Group[], at: number | null }} */
    const { groups, at } = await call('plan', { at: kept.at.review })
    this.#groups = groups
    if (!groups.some(isOpen)) return void fill(this.element, div('empty stack', h('h1', {}, t('allDone')), div('faint', t('allDoneWhy'))))

    this.#current = at !== null && isOpen(groups[at]) ? at : this.#nextOpen(at ?? -1)
    this.#entries = groups.map((_, index) => button('', () => this.#show(index)))
    groups.forEach((_, index) => this.#label(index))
    const entries = groups.map((group, index) => [
      (index === 0 || sourceOf(group) !== sourceOf(groups[index - 1])) && h('h2', {}, sourceOf(group)),
      this.#entries[index],
    ])
    const unfold = button(t('groups'), () => this.#plan.classList.toggle('unfolded'), { className: 'unfold' })
    fill(this.#plan, div('row', div('grow', this.#summary, this.#progress), unfold), div('groups', entries))
    fill(this.element, this.#plan, this.#pane)
    await this.#show(this.#current, kept.at.review)
  }

  /** @param {string} [at] */
  async refresh(at) {
    // A memory that is settled hands the focus to the one that was next to it.
    const { ids } = this.#list
    const place = at ? Math.max(0, ids.indexOf(kept.at.review ?? '')) : 0
    if ((await this.#show(this.#current, at, ...ids.slice(place), ...ids.slice(0, place).reverse())) === 0) await this.#goOn()
  }

  /**
   * Returns how many of the group are left, unless the person has moved on meanwhile.
   * @param {number} index
   * @param {...(string | undefined)} focus
   */
  async #show(index, ...focus) {
    const request = ++this.#latest
    /** @type {Item[]} */
    const items = await call('group', { group: index })
    if (request !== this.#latest) return
    const before = this.#current
    this.#current = index
    this.#groups[index].left = items.length
    for (const changed of [before, index]) this.#label(changed)
    const [size, left] = this.#groups.reduce(([size, left], group) => [size + group.size, left + group.left], [0, 0])
    this.#summary.textContent = this.#progress.ariaLabel = t('progress', size - left, size)
    this.#progress.value = 1 - left / size

    this.#plan.classList.remove('unfolded')
    this.#head(items)
    this.#list.show(items)
    this.#entries[index].scrollIntoView({ block: 'nearest' })
    if (index !== before) this.#pane.scrollTo(0, 0)
    this.#list.focus(...focus, items[0]?.id)
    return items.length
  }

  /** @param {number} after It starts over at the end. */
  #nextOpen(after) {
    const next = this.#groups.findIndex((group, index) => index > after && isOpen(group))
    return next >= 0 ? next : this.#groups.findIndex(isOpen)
  }

  async #goOn() {
    const index = this.#nextOpen(this.#current)
    if (index < 0) await this.start()
    else if ((await this.#show(index)) === 0) await this.#goOn()
  }

  /** @param {number} index */
  #label(index) {
    const [group, entry, isCurrent] = [this.#groups[index], this.#entries[index], index === this.#current]
    fill(entry, h('span', { className: 'grow' }, titleOf(group)), tag(group.concern && group.left ? 'bad' : '', String(group.left || '✓')))
    Object.assign(entry, { ariaCurrent: String(isCurrent), tabIndex: isCurrent ? 0 : -1, className: group.left ? '' : 'done' })
  }

  /** @param {Item[]} items */
  #head(items) {
    const group = this.#groups[this.#current]
    const isContest = items.length > 1 && items.some(item => item.concerns.includes('conflict'))
    const offering = (/** @type {string[]} */ ...actions) => items.filter(item => actions.some(action => item.actions.includes(action)))
    /** @type {(action: string, chosen: Item[], className?: string) => HTMLElement | false} */
    const forAll = (action, chosen, className) => chosen.length > 0 &&
      decisionButton(t(`${action}All`, chosen.length), () => decide(action, chosen), { key: keyOf(action).toUpperCase(), className })
    const needsVouching = offering('vouch').length > 0

    fill(this.#heading,
      div('row',
        div('grow', h('h2', {}, sourceOf(group)), h('h1', {}, titleOf(group))),
        this.#current > 0 && button(t('back'), () => this.#show(this.#current - 1), { key: 'b', className: 'quiet' }),
        button(t('skip'), () => this.#goOn(), { key: 's', className: 'quiet' }),
      ),
      items.length === 0 && div('faint', t('groupDone')),
      isContest && div('faint', t('pickOne')),
      items.length > 1 && !isContest && div('row',
        forAll('retain', offering('retain')),
        needsVouching && forAll('vouch', offering('vouch', 'approve'), 'primary'),
        forAll('approve', offering('approve'), needsVouching ? '' : 'primary'),
        forAll('pin', offering('pin').filter(item => item.isPinnableRule)),
        forAll('reject', items, 'danger'),
      ),
    )
  }
}
