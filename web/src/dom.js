// Builds elements. A string only ever becomes a text node, and the page's policy refuses any other way.

import { t } from './words.js'

const PAUSE_MS = 150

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
  const element = h('button', { type: 'button', className }, label)
  // The second half of a double click may land on a button that the first half has put there.
  const isWeighty = /decides|danger|primary/.test(className)
  element.onclick = event => (isWeighty && event.detail > 1) || attempt(onclick)
  if (key) {
    const isShifted = key !== key.toLowerCase()
    element.dataset.key = key
    element.ariaKeyShortcuts = isShifted ? `Shift+${key}` : key
    element.append(h('kbd', { ariaHidden: 'true' }, isShifted ? `⇧${key}` : key))
  }
  return element
}

/**
 * Calls `show` once typing pauses.
 * @param {HTMLElement} box
 * @param {() => Promise<unknown>} show
 */
export function onTyping(box, show) {
  let timer = 0
  box.oninput = () => {
    clearTimeout(timer)
    timer = setTimeout(() => attempt(show), PAUSE_MS)
  }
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
 * @param {string} [confirmation] The label of the button that says yes, if it is a question. Enter in a box says yes too.
 * @param {string} [className] That button's.
 * @returns {Promise<boolean>}
 */
export function ask(content, confirmation, className = 'danger') {
  const yes = confirmation && button(confirmation, () => dialog.close('yes'), { key: 'y', className })
  const no = button(t(confirmation ? 'cancel' : 'close'), () => dialog.close())
  /** @type {HTMLDialogElement} */
  const dialog = h('dialog', {}, div('stack', content, div('row', div('grow'), no, yes)))
  dialog.onkeydown = event => {
    if (event.key !== 'Enter' || event.isComposing || event.repeat || !(event.target instanceof HTMLInputElement)) return
    // Or the same key would go on to press the button that gets the focus back.
    event.preventDefault()
    dialog.close('yes')
  }
  document.body.append(dialog)
  dialog.showModal()
  return new Promise(resolve => {
    dialog.onclose = () => {
      dialog.remove()
      resolve(dialog.returnValue === 'yes')
    }
  })
}
