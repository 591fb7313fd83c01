// The small pieces that all of the page is made of. Every stored string is given to React as a child, so it stays text.

/** @import { ReactElement, ReactNode } from 'react' */
import { createElement as h } from 'react'
import { t } from './host.js'

/** @type {(className: string, ...children: ReactNode[]) => ReactElement} */
export const div = (className, ...children) => h('div', { className }, ...children)

/** @type {(tone: string, label: string) => ReactElement} */
export const state = (tone, label) => h('span', { className: `gm-state gm-${tone}` }, label)

/** @param {string} text Its code spans are set in the code font. No other markup counts. */
export const prose = text => text.split(/(?<!`)`([^`\n]+)`(?!`)/).map((part, key) => (key % 2 ? h('code', { key }, part) : part))

/** @type {(text: string) => ReactElement} */
export const alert = text => h('div', { className: 'gm-note gm-bad', role: 'alert' }, prose(text))

/** @param {{ error?: string }} answer */
export const pending = ({ error }) => (error ? alert(error) : div('gm-faint', t('loading')))
