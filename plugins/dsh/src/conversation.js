// Before each step, adds the memories that a conversation lacks and takes out those that are no longer served.
//
// Nothing is remembered here of what was sent. Each message of ours names its memories in its sections, so the
// conversation itself is the record, through compaction, forks and resume.

/** @import { Context } from '@deepseek-ai/cordis' */
/** @import { Faults } from './faults.js' */
/** @import { Govmem } from './govmem.js' */
/** @import { Section } from './host/messages.js' */
/** @import { Step } from './host/steps.js' */
import { beforeEachCommand, beforeEachStep } from './host/steps.js'

const FRAME = 'frame'
const WITHDRAWN = 'withdrawn'
/** After a compaction or a fault, so many of the latest memories return whatever the prompt. */
const MAX_RESTORED = 32
const DENIAL = 'This command has not run. Read the notes from memory that follow, then run it again if it still fits.'

const isReceipt = (/** @type {string} */ name) => name !== FRAME && name !== WITHDRAWN

/**
 * @typedef {object} Update
 * @property {{ receipt: string | null, text: string }[]} parts
 * @property {{ receipt: string, text: string }[]} retractions
 */

/**
 * @param {Context} ctx
 * @param {Govmem} govmem
 * @param {Faults} faults
 * @param {string} [opening] A line for the agent, which comes once and again after a compaction.
 */
export function keepInStep(ctx, govmem, faults, opening) {
  beforeEachStep(ctx, async step => {
    try {
      const { parts, retractions } = await updateFor(step, govmem, faults)
      retract(step, new Map(retractions.map(({ receipt, text }) => [receipt, text])))
      const isSaid = () => step.ourMessages().some(({ sections }) => sections.some(({ text }) => text === opening))
      const first = opening && !isSaid() ? [{ name: FRAME, text: opening }] : []
      return [...first, ...parts.map(({ receipt, text }) => ({ name: receipt ?? FRAME, text }))]
    } catch (error) {
      faults.begin(step.folder, error)
      return []
    }
  })
  denyOnce(ctx, govmem)
}

/**
 * Holds a command back while it has memories that were never sent. They come with the next step, and not as the reason,
 * since a tool's result could not be taken back.
 * @param {Context} ctx
 * @param {Govmem} govmem
 */
function denyOnce(ctx, govmem) {
  /** @type {WeakMap<object, string[]>} Keeps a fault at that step from denying the command again. */
  const denied = new WeakMap()
  beforeEachCommand(ctx, async ({ session, folder, command, loaded, sentBefore }) => {
    const sent = [...sentBefore.filter(isReceipt), ...(denied.get(session) ?? [])]
    /** @type {Pick<Update, 'parts'>} The next step tells the person of a fault. */
    const { parts } = await govmem.call('beforeCommand', { cwd: folder, command, sent, loaded }).catch(() => ({ parts: [] }))
    const receipts = parts.flatMap(({ receipt }) => receipt ?? [])
    denied.set(session, [...(denied.get(session) ?? []), ...receipts])
    return receipts.length > 0 ? DENIAL : undefined
  })
}

/**
 * @param {Step} step
 * @param {Govmem} govmem
 * @param {Faults} faults
 * @returns {Promise<Update>}
 */
async function updateFor(step, govmem, faults) {
  const sections = step.ourMessages().flatMap(message => message.sections)
  const names = sections.map(section => section.name)
  const asides = [...new Set(sections.filter(({ name }) => name === FRAME).map(({ text }) => text))]
  const cues = { files: step.touched, command: step.commands.join('\n') || undefined }
  const about = step.failure === undefined ? { prompt: step.prompt } : { failure: step.failure }
  const held = names.filter(isReceipt)
  const lost = step.sentBefore.filter(isReceipt).slice(-MAX_RESTORED).filter(receipt => !held.includes(receipt))
  try {
    const update = await govmem.call('update', { cwd: step.folder, ...about, ...cues, held, lost, loaded: step.loaded, asides, session: step.id, host: 'dsh' })
    faults.end(step.folder)
    return update
  } catch (error) {
    faults.begin(step.folder, error)
    // Any of them may have been revoked by now. They are sent again once that can be told.
    return { parts: [], retractions: held.map(receipt => ({ receipt, text: '(a note is unavailable)\n' })) }
  }
}

/**
 * @param {Step} step
 * @param {Map<string, string>} replacements By receipt.
 */
function retract(step, replacements) {
  /** @type {(section: Section) => Section} */
  const revised = section => {
    const text = replacements.get(section.name)
    return text === undefined ? section : { name: WITHDRAWN, text }
  }
  for (const message of step.ourMessages()) {
    if (message.sections.some(section => replacements.has(section.name))) message.replace(message.sections.map(revised))
  }
}
