// The rows of the page's files tab: each instruction file, whether the model has it, and if not, why.

/** @import { Delivery } from './host/loader.js' */
import { isUtf8 } from 'node:buffer'
import { createReadStream, existsSync } from 'node:fs'
import { stat } from 'node:fs/promises'
import path from 'node:path'
import { buffer } from 'node:stream/consumers'
import { discover } from './host/loader.js'

/** The loader skips a larger file. */
const MAX_FILE_BYTES = 1 << 20
/** It takes a file for binary if there is a NUL this near the start. */
const SAMPLE_BYTES = 8192

/**
 * @typedef {object} FileRow
 * @property {string} absolutePath
 * @property {string} displayPath
 * @property {number} bytes
 * @property {boolean} included
 * @property {boolean} overBudget
 * @property {number} [truncatedTo]
 * @property {'overBudget' | 'tooLarge' | 'notUtf8' | 'mode' | 'copy' | 'notYet'} [reason] Why it is not included.
 */

/**
 * @param {Delivery} delivery
 * @returns {Promise<FileRow[]>}
 */
export async function fileRows(delivery) {
  const { sent, omitted, chat } = delivery
  const files = await Promise.all((await filesOf(delivery)).map(async file => {
    const { size, mtimeMs } = await stat(file.absolutePath)
    return { ...file, size, mtimeMs, content: await startOf(file.absolutePath) }
  }))

  /** @type {(file: (typeof files)[number]) => FileRow['reason']} */
  const reasonFor = ({ displayPath, size, mtimeMs, content }) => {
    if (omitted.has(displayPath)) return 'overBudget'
    if (size > MAX_FILE_BYTES) return 'tooLarge'
    if (!isUtf8(content) || content.subarray(0, SAMPLE_BYTES).includes(0)) return 'notUtf8'
    if (chat?.hasNoLoader && mtimeMs < chat.answeredAt) return 'mode'
    const text = String(content).trim()
    const isCopy = files.some(other => sent.has(other.displayPath) && String(other.content).trim() === text)
    return isCopy || !chat ? 'copy' : 'notYet'
  }
  return files.map(file => {
    const { absolutePath, displayPath, size: bytes } = file
    const reason = sent.has(displayPath) ? undefined : reasonFor(file)
    const { truncatedTo } = sent.get(displayPath) ?? {}
    return { absolutePath, displayPath, bytes, included: !reason, overBudget: reason === 'overBudget', truncatedTo, reason }
  })
}

/**
 * Only a file that has a row can be read.
 * @param {Delivery} delivery
 * @param {unknown} absolutePath
 */
export async function fileText(delivery, absolutePath) {
  const file = (await filesOf(delivery)).find(found => found.absolutePath === absolutePath)
  if (!file) throw new Error('that is not an instruction file of this workspace')
  return new TextDecoder().decode(await startOf(file.absolutePath))
}

/**
 * Lists the files above the working folder, and then those of the subfolders that the chat has been in.
 * @param {Delivery} delivery
 */
async function filesOf({ folder, sent, omitted, chat }) {
  const root = rootOf(folder) ?? folder
  const files = new Map((await discover(folder)).map(file => [file.displayPath, file]))
  const named = [...sent.keys(), ...omitted].filter(name => !files.has(name)).map(name => path.resolve(root, name))
  const touched = chat?.touched.filter(file => file.startsWith(path.join(folder, path.sep))) ?? []
  for (const subfolder of new Set([...named, ...touched].map(file => path.dirname(file)))) {
    for (const { absolutePath } of await discover(subfolder)) {
      // From a submodule the loader counts from another root than it does in the chat.
      const displayPath = path.relative(root, absolutePath)
      const isNew = ![...files.values()].some(file => file.absolutePath === absolutePath)
      if (isNew && !displayPath.startsWith('..')) files.set(displayPath, { absolutePath, displayPath })
    }
  }
  return [...files.values()]
}

/**
 * @param {string} folder
 * @returns {string | undefined}
 */
function rootOf(folder) {
  if (existsSync(path.join(folder, '.git'))) return folder
  return path.dirname(folder) === folder ? undefined : rootOf(path.dirname(folder))
}

/** @param {string} file */
function startOf(file) {
  return buffer(createReadStream(file, { end: MAX_FILE_BYTES - 1 }))
}
