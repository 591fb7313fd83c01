// The tab of instruction files.

/** @import { SyntheticEvent } from 'react' */
/** @import { FileRow } from '../src/files.js' */
/** @import { Answer } from './route.js' */
import { createElement as h, Fragment, useState } from 'react'
import { div, pending, state } from './elements.js'
import { t } from './host.js'
import { useRoute } from './route.js'

/** @typedef {{ workspaceId: string, sessionId?: string }} Place */

const HARMLESS = ['copy', 'notYet', 'mode']

/** @param {number} bytes */
const size = bytes => (bytes < 1024 ? `${bytes} B` : `${+(bytes / 1024).toFixed(1)} KiB`)

/** @param {{ place: Place }} props */
export function Files({ place }) {
  /** @type {Answer<{ files: FileRow[], maxBytes: number, isForecast: boolean }>} */
  const answer = useRoute('inspect', place)
  if (!answer.value || answer.error) return pending(answer)
  const { files, maxBytes, isForecast } = answer.value
  return h(Fragment, null,
    div('gm-faint', files.length === 0 ? t('noFiles') : t(isForecast ? 'forecast' : 'sent', { size: size(maxBytes) })),
    h('ul', null, files.map(file => h(Row, { key: file.absolutePath, place, file, isForecast }))),
  )
}

/** @param {{ place: Place, file: FileRow, isForecast: boolean }} props */
function Row({ place, file, isForecast }) {
  const [isOpen, setOpen] = useState(false)
  /** @param {SyntheticEvent<HTMLDetailsElement>} event */
  const onToggle = event => setOpen(event.currentTarget.open)
  return h('li', null, h('details', { onToggle },
    h('summary', { title: file.absolutePath }, div('gm-row',
      h('code', { className: 'gm-grow' }, file.displayPath),
      fate(file, isForecast),
      h('span', { className: 'gm-faint' }, size(file.bytes)),
    )),
    isOpen && h(Text, { place, file }),
  ))
}

/**
 * @param {FileRow} file
 * @param {boolean} isForecast
 */
function fate({ reason, truncatedTo }, isForecast) {
  if (reason) return state(HARMLESS.includes(reason) ? 'idle' : 'bad', t(`file.${reason}`))
  if (truncatedTo !== undefined) return state('warn', t('cut', { size: size(truncatedTo) }))
  return state('good', t(isForecast ? 'wouldLoad' : 'loaded'))
}

/** @param {{ place: Place, file: FileRow }} props */
function Text({ place, file: { absolutePath, truncatedTo } }) {
  /** @type {Answer<{ text: string }>} */
  const answer = useRoute('read', { ...place, absolutePath })
  if (!answer.value) return pending(answer)
  const { text } = answer.value
  if (truncatedTo === undefined) return h('pre', { tabIndex: 0 }, text)
  const end = new TextEncoder().encodeInto(text, new Uint8Array(truncatedTo)).read
  return h('pre', { tabIndex: 0 },
    h('span', null, text.slice(0, end)),
    h('span', { className: 'gm-cut', ref: bringIntoView }, t('cutHere')),
    h('span', { className: 'gm-faint' }, text.slice(end)),
  )
}

/** @param {HTMLElement | null} mark Only its own box scrolls. */
function bringIntoView(mark) {
  const box = mark?.parentElement
  if (mark && box) box.scrollTop = mark.offsetTop - box.clientHeight / 2
}
