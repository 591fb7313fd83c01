// What outlives a reload of this tab: the person's place, and what they have typed.

/**
 * @typedef {object} Kept
 * @property {string} tab
 * @property {Record<string, string | undefined>} at The memory in focus, for each tab.
 * @property {Record<string, string>} drafts Edits that are not saved, by the memory's id.
 * @property {string} search
 * @property {string} status
 * @property {string} prompt
 */

/** @type {Kept} */
export const kept = {
  tab: 'review', at: {}, drafts: {}, search: '', status: '', prompt: '',
  ...JSON.parse(sessionStorage.getItem('kept') ?? '{}'),
}
// An id may be `constructor`.
Object.setPrototypeOf(kept.drafts, null)

/** @param {Partial<Kept>} [changes] */
export function keep(changes) {
  sessionStorage.setItem('kept', JSON.stringify(Object.assign(kept, changes)))
}

/** @param {string | undefined} id */
export function keepPlace(id, tab = kept.tab) {
  kept.at[tab] = id
  keep()
}

/**
 * @param {string} id
 * @param {string} [text] Without one, the draft is dropped.
 */
export function keepDraft(id, text) {
  if (text === undefined) delete kept.drafts[id]
  else kept.drafts[id] = text
  keep()
}
