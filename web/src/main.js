// The page's frame: tabs, language, theme and the keyboard.

/** @import { View } from './decide.js' */
import { call, enter, noteActivity } from './api.js'
import { decideIn, lastElement, showLast } from './decide.js'
import { ask, attempt, button, div, fill, h, toast, toastElement } from './dom.js'
import { keep, keepPlace, kept } from './kept.js'
import { memoriesTab } from './memories.js'
import { overviewTab } from './overview.js'
import { Queue } from './queue.js'
import { tryTab } from './try.js'
import { language, switchLanguage, t } from './words.js'

/** @type {Record<string, () => View>} */
const TABS = { review: () => new Queue(), memories: memoriesTab, try: tryTab, overview: () => overviewTab(open) }
/**
 * A memory is either approved or vouched for, as its evidence allows.
 * @type {Record<string, string>}
 */
const INSTEAD = { a: 'v', v: 'a', A: 'V', V: 'A' }
const root = document.documentElement
const working = h('div', { className: 'working', role: 'status' })
const listeners = new AbortController()
let project = ''

/** @param {string} tab */
async function open(tab) {
  keep({ tab })
  const view = TABS[tab]()
  decideIn(view)
  fill(document.body, header(), h('main', {}, view.element), lastElement, toastElement, working)
  await view.start()
}

/** Draws everything anew, as for another language. */
async function draw() {
  root.lang = language()
  fill(working, t('working'))
  const { project: name, last } = await call('start')
  project = name ?? ''
  showLast(last)
  await open(kept.tab)
}

function header() {
  const isDark = (root.dataset.theme ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light')) === 'dark'
  const otherTheme = isDark ? 'light' : 'dark'
  const switchTheme = () => {
    localStorage.setItem('theme', (root.dataset.theme = otherTheme))
    return open(kept.tab)
  }
  const tab = (/** @type {string} */ name) =>
    Object.assign(button(t(name), () => open(name)), { ariaCurrent: name === kept.tab ? 'page' : null })
  return h('header', { className: 'top row' },
    div('brand', 'govmem', h('span', { className: 'faint' }, project)),
    h('nav', {}, Object.keys(TABS).map(tab)),
    button(t('keys'), help, { key: '?', className: 'quiet wide' }),
    button(t('language'), () => (switchLanguage(), draw()), { className: 'quiet' }),
    button(t(otherTheme), switchTheme, { className: 'quiet' }),
    button(t('finish'), () => call('finish').then(() => end(t('finished')))),
  )
}

function help() {
  const keys = { move: 'j k', one: 'a v p e r', drift: 'o x', all: '⇧A ⇧V ⇧P ⇧R', undo: 'u', skip: 's b', history: 'h', tabs: '1 2 3 4', leave: 'Esc' }
  const rows = Object.entries(keys).map(([name, pressed]) =>
    [h('dt', {}, pressed.split(' ').map(key => [h('kbd', {}, key), ' '])), h('dd', {}, t(`keys.${name}`))])
  return ask([h('h1', {}, t('keys')), h('dl', { className: 'facts' }, rows), div('faint', t('vouchMeans'))])
}

/** @param {string} message */
function end(message) {
  listeners.abort()
  fill(document.body, div('empty', h('h1', {}, message)))
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const focused = /** @type {HTMLElement} */ (event.target)
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return
  const dialog = document.querySelector('dialog')
  if (focused.matches('input, textarea')) {
    if (event.key === 'Escape' && !dialog) (focused.closest('article') ?? { focus: () => focused.blur() }).focus()
    // The tab opens with the caret here, so the key that leads here is often pressed once too many.
    if (event.key === '/' && focused.matches('.heading input:placeholder-shown')) event.preventDefault()
    return
  }
  const cards = Array.from(document.querySelectorAll('article'))
  const current = cards.findIndex(card => card.contains(focused))
  if (cards[current]?.querySelector('textarea') && /^\S$/u.test(event.key)) {
    // It may be meant for the draft, and even a key that only moves would let the next one sign.
    event.preventDefault()
    return toast(t('hasDraft'), 'bad')
  }
  // Caps Lock must not turn a decision on one memory into one on the whole group.
  const key = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase()
  const within = dialog ? [dialog] : [cards[current], ...document.querySelectorAll('.heading, header, footer')]
  const buttonFor = (/** @type {string} */ key) => within.map(part => part?.querySelector(`[data-key="${CSS.escape(key)}"]`)).find(Boolean)
  const clicked = buttonFor(key)
  const tab = key === '/' ? 'memories' : Object.keys(TABS)[Number(key) - 1]

  if (clicked instanceof HTMLElement) {
    // A key that is held down must not decide on what has not been seen.
    if (!event.repeat) clicked.click()
  } else if (dialog) return
  else if (key === 'j' || key === 'k') cards[Math.max(0, current + (key === 'j' ? 1 : -1))]?.focus()
  else if (tab) {
    if (key === '/') keepPlace(undefined, tab)
    attempt(() => open(tab))
  } else if (key in INSTEAD && buttonFor(INSTEAD[key])) toast(t(`instead.${key}`), 'bad')
  else if (current >= 0 && /^[avperox]$/i.test(key)) toast(t('notOffered'), 'bad')
  else return
  event.preventDefault()
}

async function start() {
  fill(document.body, fill(working, t('working')))
  await enter()
  const { signal } = listeners
  addEventListener('keydown', onKey, { signal })
  for (const type of ['input', 'keydown', 'pointerdown', 'wheel']) addEventListener(type, noteActivity, { signal, passive: true })
  await draw()
}

const theme = localStorage.getItem('theme')
if (theme) root.dataset.theme = theme
// A new link to the same port differs only in its fragment, for which a browser loads nothing.
addEventListener('hashchange', () => location.reload())
start().catch(error => end(error.message))
