// The Memory page: its workspace, and its two tabs.

/** @import { ChangeEvent } from 'react' */
/** @import { UseSessions } from './host.js' */
/** @import { Overview } from './memories.js' */
/** @import { Answer } from './route.js' */
import { createElement as h, Fragment, useState } from 'react'
import { Capture } from './capture.js'
import { div, pending } from './elements.js'
import { Files } from './files.js'
import { openChat, t } from './host.js'
import { FIRST_FILTER, Memories, queryOf } from './memories.js'
import { useRoute } from './route.js'

/** @typedef {{ id: string, title: string, path: string, sessionIds: string[] }} Workspace */

/** @param {{ sessionId?: string, useSessions: UseSessions }} props In Settings there is no `sessionId`. */
export function Page({ sessionId, useSessions }) {
  const open = useSessions(openChat)
  const chat = sessionId ?? open
  const [chosen, choose] = useState('')
  const [tab, setTab] = useState('memories')
  /** @type {Answer<{ workspaces: Workspace[] }>} */
  const answer = useRoute('workspaces', {}, chat)
  const all = answer.value?.workspaces ?? []
  const own = all.find(({ sessionIds }) => chat && sessionIds.includes(chat))
  const workspace = all.find(({ id }) => id === chosen) ?? own ?? all[0]
  const chooser = workspace && !(sessionId && own) && h('select', {
    'aria-label': t('workspace'),
    title: workspace.path,
    value: workspace.id,
    onChange: (/** @type {ChangeEvent<HTMLSelectElement>} */ event) => choose(event.target.value),
  }, all.map(({ id, title }) => h('option', { key: id, value: id }, title)))

  return div(sessionId ? 'gm gm-tab' : 'gm',
    div('gm-row', h('h2', { className: 'gm-grow' }, t('title')), chooser),
    workspace && h(WorkspacePage, { key: workspace.id, workspaceId: workspace.id, chat: workspace === own ? chat : undefined, tab, setTab }),
    !workspace && (answer.value ? div('gm-faint', t('noWorkspace')) : pending(answer)),
  )
}

/** @param {{ workspaceId: string, chat?: string, tab: string, setTab(tab: string): void }} props */
function WorkspacePage({ workspaceId, chat, tab, setTab }) {
  const [filter, setFilter] = useState(FIRST_FILTER)
  const [saves, setSaves] = useState(0)
  /** @type {Answer<Overview>} */
  const answer = useRoute('overview', { workspaceId, ...queryOf(filter) }, saves)
  // During a fault nothing is served, so the last cards would mislead.
  const overview = answer.error ? undefined : answer.value
  const tabButton = (/** @type {string} */ id) =>
    h('button', { role: 'tab', 'aria-selected': tab === id, onClick: () => setTab(id) }, t(id))

  return h(Fragment, null,
    h(Capture, { workspaceId, writesFiles: answer.value?.rememberWritesFiles, onSaved: () => setSaves(count => count + 1) }),
    h('div', { className: 'gm-tabs', role: 'tablist' }, tabButton('memories'), tabButton('files')),
    tab === 'files' && h(Files, { key: chat, place: { workspaceId, sessionId: chat } }),
    tab === 'memories' && (overview ? h(Memories, { overview, filter, setFilter }) : pending(answer)),
  )
}
