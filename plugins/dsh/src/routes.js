// What the Memory page calls. The agent's shell can call the same, so nothing here approves or takes back.

/** @import { Context } from '@deepseek-ai/cordis' */
/** @import { Faults } from './faults.js' */
/** @import { Govmem } from './govmem.js' */
import { createReadStream } from 'node:fs'
import { stat } from 'node:fs/promises'
import { text as asText } from 'node:stream/consumers'
import * as host from './host.js'

const MAX_SHOWN_BYTES = 1 << 20

/** @typedef {(payload: Record<string, unknown>) => Promise<unknown>} Route */

/**
 * @param {Context} ctx
 * @param {Govmem} govmem A child without a key.
 * @param {Faults} faults
 * @param {number} maxBytes
 * @returns {Map<string, Route>}
 */
export function pageRoutes(ctx, govmem, faults, maxBytes) {
  /** @param {unknown} workspaceId */
  const folderOf = workspaceId => {
    const workspace = host.workspaces(ctx).find(({ id }) => id === workspaceId)
    if (!workspace) throw new Error('there is no such workspace')
    return workspace.path
  }

  /** @type {Record<string, Route>} */
  const routes = {
    workspaces: async () => ({ workspaces: host.workspaces(ctx) }),

    async fault({ sessionId }) {
      const workspace = host.workspaces(ctx).find(({ sessionIds }) => sessionIds.includes(String(sessionId)))
      return { message: faults.of(workspace?.path) ?? null }
    },

    overview: ({ workspaceId, status, search, limit }) =>
      govmem.call('overview', { cwd: folderOf(workspaceId), status, search, limit }),

    remember: ({ workspaceId, fact, scope }) =>
      govmem.call('remember', { cwd: folderOf(workspaceId), text: fact, scope, actor: 'Memory page' }),

    async inspect({ workspaceId }) {
      const files = await host.instructionFiles(folderOf(workspaceId), maxBytes)
      const sized = files.map(async file => ({ ...file, bytes: (await stat(file.absolutePath)).size }))
      return { files: await Promise.all(sized), maxBytes }
    },

    async read({ workspaceId, absolutePath }) {
      const files = await host.instructionFiles(folderOf(workspaceId), 0)
      const file = files.find(found => found.absolutePath === absolutePath)
      if (!file) throw new Error('that is not an instruction file of this workspace')
      return { text: await asText(createReadStream(file.absolutePath, { end: MAX_SHOWN_BYTES - 1 })) }
    },
  }
  return new Map(Object.entries(routes))
}
