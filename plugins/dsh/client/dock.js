// The notices above a chat's input.

/** @import { Reply } from './host.js' */
/** @import { Answer } from './route.js' */
import { createElement as h, Fragment, useEffect, useState } from 'react'
import { div, prose } from './elements.js'
import { onCommand, t } from './host.js'
import { useRoute } from './route.js'

/** @param {{ sessionId: string, session?: { running?: boolean, blank?: boolean } }} props */
export function Dock({ sessionId, session }) {
  return h(Fragment, { key: sessionId },
    h(Fault, { sessionId, isRunning: session?.running }),
    session?.blank && h(FirstReply, { sessionId }),
  )
}

/** @param {{ sessionId: string, isRunning?: boolean }} props */
function Fault({ sessionId, isRunning }) {
  /** @type {Answer<{ message: string | null }>} */
  const { value } = useRoute('fault', { sessionId }, isRunning)
  return value?.message ? h('div', { className: 'gm-note gm-warn gm-dock', role: 'status' }, prose(t('fault', value))) : null
}

/** @param {{ sessionId: string }} props dsh shows no command's reply until a chat has had a prompt. */
function FirstReply({ sessionId }) {
  const [reply, setReply] = useState(/** @type {Reply | undefined} */ (undefined))
  useEffect(() => onCommand((typedIn, name, next) => {
    if (typedIn === sessionId && name === 'remember') setReply(next)
  }), [sessionId])
  if (!reply?.text) return null
  const isRefusal = reply.kind === 'error'
  return h('div', { className: `gm-note gm-dock gm-reply gm-${isRefusal ? 'bad' : 'good'}`, role: isRefusal ? 'alert' : 'status' },
    div('', prose(reply.text)),
    h('button', { onClick: () => setReply(undefined) }, t('dismiss')),
  )
}
