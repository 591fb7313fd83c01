// The page's frame: tabs, language, theme and the keyboard.

import { call, enter } from './api.js'
import { ask, attempt, button, div, fill, h, toastElement } from './dom.js'
import { memoriesTab, tryTab } from './lookup.js'
import { Queue } from './queue.js'
import { language, switchLanguage, t } from './words.js'

const TABS = ['review', 'memories', 'try']
const root = document.documentElement
let [currentTab, project] = ['review', '']

async function reviewTab() {
  const plan = await call('plan')
  project = plan.project ?? ''
  const queue = new Queue(plan.groups, () => open('review'))
  return { element: queue.element, start: () => queue.show(0) }
}

/** @param {string} name */
async function open(name) {
  currentTab = name
  const { element, start } = name === 'review' ? await reviewTab() : name === 'memories' ? memoriesTab() : tryTab()
  if (currentTab !== name) return
  root.lang = language()
  fill(document.body, header(), h('main', {}, element), toastElement)
  await start()
}

function header() {
  const isDark = (root.dataset.theme ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light')) === 'dark'
  const otherTheme = isDark ? 'light' : 'dark'
  const redraw = () => open(currentTab)
  const switchTheme = () => {
    localStorage.setItem('theme', (root.dataset.theme = otherTheme))
    document.querySelector('header')?.replaceWith(header())
  }
  const tab = (/** @type {string} */ name) =>
    Object.assign(button(t(name), () => open(name)), { ariaCurrent: name === currentTab ? 'page' : null })
  return h('header', { className: 'top row' },
    div('brand', 'govmem', h('span', { className: 'faint' }, project)),
    h('nav', { className: 'grow' }, TABS.map(tab)),
    button(t('keys'), help, { key: '?', className: 'quiet' }),
    button(t('language'), () => (switchLanguage(), redraw()), { className: 'quiet' }),
    button(t(otherTheme), switchTheme, { className: 'quiet' }),
    button(t('finish'), () => call('finish').then(() => end(t('finished')))),
  )
}

function help() {
  const keys = { move: 'j k', one: 'a v p e r', drift: 'o x', all: '⇧A ⇧V ⇧P ⇧R', skip: 's b', history: 'h', tabs: '1 2 3', leave: 'Esc' }
  const rows = Object.entries(keys).map(([name, pressed]) =>
    [h('dt', {}, pressed.split(' ').map(key => [h('kbd', {}, key), ' '])), h('dd', {}, t(`keys.${name}`))])
  return ask([h('h1', {}, t('keys')), h('dl', { className: 'facts' }, rows), div('faint', t('vouchMeans'))])
}

/** @param {string} message */
function end(message) {
  document.onkeydown = null
  fill(document.body, div('empty', h('h1', {}, message)))
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const focused = /** @type {HTMLElement} */ (event.target)
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return
  if (focused.matches('input, textarea')) {
    if (event.key === 'Escape') focused.blur()
    return
  }
  const dialog = document.querySelector('dialog')
  /** @type {HTMLElement[]} */
  const cards = Array.from(document.querySelectorAll('article'))
  const current = cards.findIndex(card => card.contains(focused))
  // Caps Lock must not turn a decision on one memory into one on the whole group.
  const key = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase()
  const within = dialog ? [dialog] : [cards[current], document.querySelector('.heading'), document.querySelector('header')]
  const clicked = within.map(part => part?.querySelector(`[data-key="${CSS.escape(key)}"]`)).find(Boolean)

  if (clicked instanceof HTMLElement) {
    // A key that is held down must not decide on what has not been seen.
    if (!event.repeat) clicked.click()
  } else if (dialog) return
  else if (key === 'j' || key === 'k') cards[Math.max(0, current + (key === 'j' ? 1 : -1))]?.focus()
  else if (key === '/' || TABS[Number(key) - 1]) attempt(() => open(TABS[Number(key) - 1] ?? 'memories'))
  else return
  event.preventDefault()
}

const theme = localStorage.getItem('theme')
if (theme) root.dataset.theme = theme
document.onkeydown = onKey
enter().then(() => open('review')).catch(error => end(error.message))
