// The box in which a fact is proposed, and its receipt.

/** @import { KeyboardEvent, SyntheticEvent } from 'react' */
/** @import { Remembered } from '../src/remember.js' */
/** @import { Overview } from './memories.js' */
/** @import { Answer } from './route.js' */
import { createElement as h, Fragment, useState } from 'react'
import { messageOf } from '../src/faults.js'
import { standing } from './card.js'
import { alert, div } from './elements.js'
import { call, t } from './host.js'
import { useRoute } from './route.js'

/** dsh unmounts the page with its tab, so what was typed is kept here. It may be a secret, and is never stored. */
let kept = { fact: '', scope: 'project' }

/** @param {{ workspaceId: string, writesFiles?: boolean, onSaved(): void }} props */
export function Capture({ workspaceId, writesFiles, onSaved }) {
  const [{ fact, scope }, setDraft] = useState(kept)
  const [result, setResult] = useState(/** @type {{ saved?: Remembered, error?: string, isBusy?: boolean }} */ ({}))
  /** @param {Partial<typeof kept>} change */
  const edit = change => setDraft((kept = { ...kept, ...change }))
  // Until the overview has come, nothing says whether this would bypass review.
  const canSave = fact.trim() !== '' && !result.isBusy && writesFiles !== undefined
  /** @param {SyntheticEvent} event */
  const save = async event => {
    event.preventDefault()
    if (!canSave) return
    setResult({ isBusy: true })
    try {
      setResult({ saved: await call('remember', { workspaceId, fact, scope }) })
      if (kept.fact === fact) edit({ fact: '' })
      onSaved()
    } catch (error) {
      setResult({ error: messageOf(error) })
    }
  }
  /** @param {KeyboardEvent} event Enter also confirms a word in an input method, as for Chinese. */
  const onKeyDown = event => event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing && save(event)
  /** @type {(field: keyof typeof kept) => (event: { target: { value: string } }) => void} */
  const into = field => event => edit({ [field]: event.target.value })

  return h(Fragment, null,
    writesFiles ? alert(t('bypass')) : div('gm-faint', t('intro')),
    h('form', { className: 'gm-row', onSubmit: save },
      h('textarea', { rows: 1, placeholder: t('fact'), 'aria-label': t('fact'), value: fact, onChange: into('fact'), onKeyDown }),
      h('select', { 'aria-label': t('scope'), value: scope, onChange: into('scope') },
        ['project', 'local', 'user'].map(value => h('option', { key: value, value }, t(value)))),
      h('button', { type: 'submit', disabled: !canSave }, t(writesFiles ? 'write' : 'propose')),
    ),
    result.error && alert(result.error),
    result.saved && (result.saved.bypassedReview
      ? h('div', { className: 'gm-note gm-warn', role: 'status' }, t('written', result.saved))
      : h(Receipt, { workspaceId, saved: result.saved })),
  )
}

/** @param {{ workspaceId: string, saved: Remembered }} props It follows the memory out of quarantine. */
function Receipt({ workspaceId, saved }) {
  const { id, status, command, scopeIsServed } = saved
  /** @type {Answer<Overview>} */
  const { value } = useRoute('overview', { workspaceId, search: id })
  const memory = value?.memories.find(found => found.id === id)
  if (memory && memory.status !== status) {
    const { tone, label } = standing(memory)
    return h('div', { className: `gm-note gm-${tone}`, role: 'status' }, t('settled', { id, standing: label }))
  }
  return h('div', { className: `gm-note gm-${scopeIsServed ? 'good' : 'warn'}`, role: 'status' },
    div('', t(command ? 'waiting' : 'known', saved)),
    command && h('code', null, command),
    !scopeIsServed && div('', t('unserved', saved)),
  )
}
