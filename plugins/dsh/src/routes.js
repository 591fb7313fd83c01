// What the Memory page calls. The agent's shell can call the same, so nothing here approves or takes back.

/** @import { Context } from '@deepseek-ai/cordis' */
/** @import { Faults } from './faults.js' */
/** @import { Govmem } from './govmem.js' */
/** @import { Route } from './host/web.js' */
import { fileRows, fileText } from './files.js'
import { deliveryTo, forecast } from './host/loader.js'
import { workspaces } from './host/web.js'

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
    const workspace = workspaces(ctx).find(({ id }) => id === workspaceId)
    if (!workspace) throw new Error('there is no such workspace')
    return workspace.path
  }

  /** @param {Record<string, unknown>} payload */
  const deliveryFor = async ({ workspaceId, sessionId }) => {
    const folder = folderOf(workspaceId)
    const delivered = typeof sessionId === 'string' ? await deliveryTo(ctx, sessionId) : undefined
    return delivered ?? forecast(ctx, folder, maxBytes)
  }

  /** @type {Record<string, Route>} */
  const routes = {
    workspaces: async () => ({ workspaces: workspaces(ctx) }),

    async fault({ sessionId }) {
      const workspace = workspaces(ctx).find(({ sessionIds }) => sessionIds.includes(String(sessionId)))
      return { message: faults.of(workspace?.path) ?? null }
    },

    overview: ({ workspaceId, status, withheld, search, limit }) =>
      govmem.call('overview', { cwd: folderOf(workspaceId), status, withheld, search, limit }),

    remember: ({ workspaceId, fact, scope }) =>
      govmem.call('remember', { cwd: folderOf(workspaceId), text: fact, scope, actor: 'Memory page' }),

    async inspect(payload) {
      const delivery = await deliveryFor(payload)
      return { files: await fileRows(delivery), maxBytes, isForecast: !delivery.chat }
    },

    read: async payload => ({ text: await fileText(await deliveryFor(payload), payload.absolutePath) }),
  }
  return new Map(Object.entries(routes))
}
