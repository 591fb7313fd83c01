// A plugin for the tests. It does in dsh's process what the test asks over IPC, as a trusted plugin or a person would.

import { randomUUID } from 'node:crypto'
import { installModelSelection } from '@deepseek-ai/dsh-agent'

export const name = 'test-driver'
export const inject = ['agentDefaultModel', 'agents', 'sessions', 'commands']

const eventsOf = session => session.snapshotEvents?.() ?? session.events

export function apply(ctx) {
  const options = () => {
    const current = ctx.agentDefaultModel.currentSelection()
    return {
      agentOptions: { provider: current.provider, model: current.model },
      setup: agentCtx => void installModelSelection(agentCtx, { current, assembled: undefined }),
    }
  }
  const actions = {
    async create(cwd) {
      const { agent } = await ctx.agents.create({ sessionId: `session-${randomUUID()}`, meta: { cwd }, ...options() })
      return agent.id
    },
    resume: async resumeSessionId => (await ctx.agents.resume({ resumeSessionId, ...options() })).agent.id,
    async say(id, text) {
      const agent = ctx.agents.get(id)
      agent.followup({ id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source: { kind: 'user' } })
      await agent.whenIdle()
      await ctx.sessions.flush(agent.session)
      return eventsOf(agent.session).findLast(event => event.type === 'turn/end').data.reason
    },
    command: async (id, line) => (await ctx.commands.execute(ctx.agents.get(id), line, [], new AbortController().signal)).result,
    events: id => eventsOf(ctx.agents.get(id).session),
    chosenModes: () => ctx.agents.list().flatMap(agent => eventsOf(agent.session))
      .filter(event => event.type === 'agent-preset/selected').map(event => event.data.agentPreset),
    /** Mounts code by the service that is behind a model's `cordis_define` and `cordis_run`. */
    mount(sessionId, host) {
      const runner = ctx.get('dynamicCordisRunner')
      const plugin = { kind: 'new', idPrefix: 'mem' }
      const { pluginId, packageId } = runner.define({ sessionId, plugin, name: 'test', purpose: 'test', code: { host } })
      return runner.run(ctx.agents.get(sessionId), pluginId, packageId, 'run', new AbortController().signal)
    },
    service: (method, ...args) => ctx.get('governedMemory')[method](...args),
    hasService: () => ctx.get('governedMemory') !== undefined,
    workspace: async path => (await ctx.get('workspaceRegistry').create(path)).id,
    exit: () => void setImmediate(() => ctx.get('appExit')(0)),
  }
  const onMessage = async ({ action, args }) => {
    try {
      process.send({ value: await actions[action](...args) })
    } catch (error) {
      process.send({ error: { message: error.message, code: error.code } })
    }
  }
  ctx.effect(() => {
    process.on('message', onMessage)
    return () => process.off('message', onMessage)
  })
  ctx.get('loader').await().then(() => process.send({ value: 'ready' }))
}
