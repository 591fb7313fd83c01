// A memory's text, and the box that edits it. A draft is kept until it is saved or cancelled.

/** @import { Item } from './api.js' */
import { decide, isBeingDecided } from './decide.js'
import { attempt, button, div, fill, h } from './dom.js'
import { keepDraft, kept } from './kept.js'
import { prose } from './prose.js'
import { t } from './words.js'

/**
 * @param {Item} item
 * @param {(isEditing: boolean) => void} onChange
 */
export function editor(item, onChange) {
  const element = div('stack editor')
  const box = h('textarea', { ariaLabel: t('edit'), oninput: () => keepDraft(item.id, box.value) })
  const save = () => decide('edit', [item], box.value)
  const draw = () => {
    const isEditing = item.id in kept.drafts && item.actions.includes('edit')
    box.value = kept.drafts[item.id] ?? ''
    fill(element, isEditing
      ? [box, div('row', button(t('save'), save, { className: 'primary' }), button(t('cancel'), cancel))]
      : div('text', text(item)))
    onChange(isEditing)
  }
  const cancel = () => {
    element.closest('article')?.focus()
    keepDraft(item.id)
    draw()
  }
  const open = () => {
    // Its card is about to go, and what was typed with it.
    if (isBeingDecided(item)) return
    keepDraft(item.id, kept.drafts[item.id] ?? item.text)
    draw()
    box.focus()
  }
  box.onkeydown = event => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) attempt(save)
    // Escape alone must not cost what was typed.
    if (event.key === 'Escape' && !event.isComposing && box.value === item.text) cancel()
  }
  return { element, draw, open }
}

/** @param {Item} item */
function text({ shown, provenance }) {
  const section = provenance?.section && shown.startsWith(`${provenance.section}:`) ? `${provenance.section}:` : ''
  return [section && h('span', { className: 'section' }, section), prose(shown.slice(section.length))]
}
