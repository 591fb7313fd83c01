// What the web profile has: routes for the page to call, and workspaces.

/** @import { Context } from '@deepseek-ai/cordis' */
/** @import {} from '@deepseek-ai/dsh-workspace' */
import { messageOf } from '../faults.js'
import { whenAvailable } from './plugin.js'

const NAME = 'governed-memory'

/** @typedef {(payload: Record<string, unknown>) => Promise<unknown>} Route */

/**
 * The agent's shell may be able to call them: dsh 0.1.0 asks for no cookie.
 * @param {Context} ctx
 * @param {Map<string, Route>} routes
 */
export function addRoutes(ctx, routes) {
  /** @type {(name: string, payload: unknown) => Promise<object>} */
  const answer = async (name, payload) => {
    try {
      const route = routes.get(name)
      if (!route) throw new Error(`there is no route \`${name}\``)
      return { ok: true, value: await route(Object(payload)) }
    } catch (error) {
      return { ok: false, error: { code: 'internal', message: messageOf(error), details: {} } }
    }
  }

  whenAvailable(ctx, 'connection', 'the Memory page', scoped => {
    const connection = scoped.get('connection')
    // 0.1.0 gives a plugin a channel of its own. Later releases take only single paths under `/api`.
    if (!connection.fetch?.register) return connection.rpc.handle(`/${NAME}`, answer, { authority: 'loopback' })
    for (const name of routes.keys()) {
      /** @param {Request} request */
      const fetch = async request => {
        const { rpcId, payload } = Object(await request.json().catch(() => undefined))
        if (typeof rpcId !== 'string') return new Response('the body is not a request', { status: 400 })
        return Response.json({ type: 'server-response', rpcId, result: await answer(name, payload) })
      }
      connection.fetch.register({ path: `/api/${NAME}/${name}`, methods: ['POST'], requestBody: 'buffered', fetch })
    }
  })
}

/**
 * @param {Context} ctx
 * @returns {{ id: string, title: string, path: string, sessionIds: readonly string[] }[]}
 */
export function workspaces(ctx) {
  const known = ctx.get('workspaceRegistry')?.list() ?? []
  return known.map(({ id, title, path, sessionIds }) => ({ id, title, path, sessionIds }))
}
