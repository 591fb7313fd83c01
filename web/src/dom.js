// Builds elements. A string only ever becomes a text node, and the page's policy refuses any other way.

import { t } from './words.js'

/** @typedef {Node | string | false | null | undefined | Child[]} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], 'style'>>} properties
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, properties, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), ...children)
}

/**
 * Replaces an element's children.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  /** @type {(child: Child) => (Node | string)[]} */
  const flat = child => (Array.isArray(child) ? child.flatMap(flat) : child ? [child] : [])
  parent.replaceChildren(...flat(children))
  return parent
}

/** @type {(className: string, ...children: Child[]) => HTMLDivElement} */
export const div = (className, ...children) => h('div', { className }, ...children)

/** @type {(tone: string, label: string) => HTMLElement} */
export const tag = (tone, label) => h('span', { className: `tag ${tone}` }, label)

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {{ key?: string, className?: string }} [options] Pressing `key` clicks it; see `main.js`.
 */
export function button(label, onclick, { key, className = '' } = {}) {
  const element = h('button', { type: 'button', className, onclick: () => attempt(onclick) }, label)
  if (key) {
    const isShifted = key !== key.toLowerCase()
    element.dataset.key = key
    element.ariaKeyShortcuts = isShifted ? `Shift+${key}` : key
    element.append(h('kbd', { ariaHidden: 'true' }, isShifted ? `⇧${key}` : key))
  }
  return element
}

/**
 * Sets code spans and fences in the code font. No other markup counts, so every word that is signed is seen.
 * @param {string} text
 * @returns {Child}
 */
export function prose(text) {
  const spans = (/** @type {string} */ words) =>
    words.split(/(?<!`)`([^`\n]+)`(?!`)/).map((part, index) => (index % 2 ? h('code', {}, part) : part))
  const parts = text.split(/\n?^```(?:[a-z]{1,10})?\n([^]*?)\n```$\n?/m)
  return parts.map((part, index) => (index % 2 ? h('pre', {}, part) : spans(part)))
}

export const toastElement = h('div', { className: 'toast', role: 'status' })
let toastTimer = 0

/**
 * @param {string} message
 * @param {'' | 'bad'} [tone]
 */
export function toast(message, tone = '') {
  Object.assign(toastElement, { textContent: message, className: `toast ${tone}` })
  clearTimeout(toastTimer)
  toastTimer = setTimeout(() => fill(toastElement), tone ? 12_000 : 3000)
}

/** @param {() => unknown} work Whatever goes wrong in it is shown. */
export async function attempt(work) {
  try {
    await work()
  } catch (error) {
    toast(error instanceof Error ? error.message : String(error), 'bad')
  }
}

/**
 * @param {Child} content
 * @param {string} [confirmation] The label of the button that says yes, if it is a question.
 * @returns {Promise<boolean>}
 */
export function ask(content, confirmation) {
  const yes = confirmation && button(confirmation, () => dialog.close('yes'), { key: 'y', className: 'danger' })
  const no = button(t(confirmation ? 'cancel' : 'close'), () => dialog.close())
  /** @type {HTMLDialogElement} */
  const dialog = h('dialog', {}, div('stack', content, div('row', div('grow'), no, yes)))
  document.body.append(dialog)
  dialog.showModal()
  return new Promise(resolve => {
    dialog.onclose = () => {
      dialog.remove()
      resolve(dialog.returnValue === 'yes')
    }
  })
}
