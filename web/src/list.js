// A column of cards. The focus stays with a memory, wherever that moves to.

/** @import { Item } from './api.js' */
/** @import { Options } from './card.js' */
import { card } from './card.js'
import { div, fill } from './dom.js'

export class List {
  element = div('stack')
  /** @type {Map<string, HTMLElement>} */
  #cards = new Map()

  /**
   * @param {Item[]} items
   * @param {Options} [options]
   */
  show(items, options) {
    const typing = this.element.querySelector('textarea:focus')
    const typingIn = typing?.closest('article')?.ariaLabel
    this.#cards = new Map(items.map(item => [item.id, card(item, options)]))
    fill(this.element, [...this.#cards.values()])
    const box = this.#cards.get(typingIn ?? '')?.querySelector('textarea')
    if (box && typing instanceof HTMLTextAreaElement) {
      box.focus()
      box.setSelectionRange(typing.selectionStart, typing.selectionEnd)
    }
  }

  get ids() {
    return [...this.#cards.keys()]
  }

  /**
   * Puts the focus on the first of these memories that is shown, or in its draft, and says whether it did.
   * @param {...(string | undefined)} ids
   */
  focus(...ids) {
    // What is being typed would go on as keys that decide.
    if (document.activeElement?.matches('input, textarea')) return false
    const found = ids.map(id => this.#cards.get(id ?? '')).find(Boolean)
    const draft = found?.querySelector('textarea')
    found?.focus()
    draft?.focus()
    draft?.setSelectionRange(draft.value.length, draft.value.length)
    return Boolean(found)
  }
}
