// Passes OpenCode's events to `SUMMARY`. `govmem uninstall opencode` removes this file.

import { execFile } from 'node:child_process'

/** @typedef {{ id?: string, type: string, text?: string, synthetic?: boolean, state?: Record<string, unknown> }} Part */
/** @typedef {{ sessionID: string, tool: string, args?: object }} Call */
/** @typedef {{ output?: string, content?: Part[], metadata?: { exit?: number | null } }} Result */
/**
 * @typedef {object} Reply
 * @property {{ additionalContext?: string, permissionDecisionReason?: string }} [hookSpecificOutput]
 * @property {string} [systemMessage]
 * @property {string[]} [texts]
 */
/**
 * @typedef {object} Client
 * @property {{ get(query: { path: { id: string } }): Promise<{ data?: { parentID?: string } }> }} session
 * @property {{ showToast(toast: { body: object }): Promise<unknown> }} tui
 */

/** @type {{ hook: string[], server: string[] | null }} */
const { hook, server } = JSON.parse('SETUP')
const OPENING = /\[(Reviewed|Pinned) notes from memory, for reference\]/

/**
 * @param {object} event
 * @returns {Promise<Reply>}
 */
function run(event) {
  return new Promise(resolve => {
    const child = execFile(hook[0], hook.slice(1), { timeout: 20_000, maxBuffer: Infinity }, (error, output) =>
      resolve(error ? { systemMessage: `govmem sent no memories: ${error.message}` } : JSON.parse(output)))
    child.stdin?.on('error', () => {}).end(JSON.stringify(event))
  })
}

/** @param {{ client: Client, directory: string }} project */
export async function GovernedMemory({ client, directory }) {
  /** @type {(name: string, session: string, fields?: object) => Promise<Reply>} */
  const ask = async (name, session, fields) => {
    // A subagent's prompt is a model's, and must not be taken for the person's words.
    const isSubagent = (await client.session.get({ path: { id: session } })).data?.parentID
    const reply = await run({ hook_event_name: name, session_id: session, agent_id: isSubagent ? session : null, cwd: directory, ...fields })
    if (reply.systemMessage) client.tui.showToast({ body: { message: reply.systemMessage, variant: 'info' } }).catch(() => {})
    return reply
  }

  return {
    /** @param {{ mcp?: object }} config */
    async config(config) {
      if (server) config.mcp = { 'govmem-learn': { type: 'local', command: server }, ...config.mcp }
    },

    /** @type {(input: { sessionID: string }, output: { message: { id: string }, parts: Part[] }) => Promise<void>} */
    'chat.message': async ({ sessionID }, { message, parts }) => {
      const prompt = parts.filter(part => part.type === 'text' && !part.synthetic).map(part => part.text).join('\n')
      const text = (await ask('UserPromptSubmit', sessionID, { prompt })).hookSpecificOutput?.additionalContext
      const place = { id: `${parts.at(-1)?.id ?? `prt_${message.id}`}m`, sessionID, messageID: message.id }
      if (text) parts.push({ ...place, type: 'text', text, synthetic: true })
    },

    /** @type {(call: Call, output: { args: object }) => Promise<void>} */
    'tool.execute.before': async ({ sessionID, tool }, { args }) => {
      if (tool !== 'bash') return
      const reason = (await ask('PreToolUse', sessionID, { tool_name: tool, tool_input: args })).hookSpecificOutput?.permissionDecisionReason
      if (reason) throw new Error(reason)
    },

    /** @type {(call: Call, result?: Result) => Promise<void>} */
    'tool.execute.after': async ({ sessionID, tool, args }, result) => {
      if (!result) return
      const [stdout, exitCode] = [result.output ?? result.content?.[0]?.text, result.metadata?.exit]
      const reply = await ask('PostToolUse', sessionID, { tool_name: tool, tool_input: args, tool_response: { stdout, exitCode } })
      const text = reply.hookSpecificOutput?.additionalContext
      if (text && result.content) result.content.push({ type: 'text', text })
      else if (text) result.output += `\n\n${text}`
    },

    /** @param {{ sessionID: string }} input */
    'experimental.session.compacting': async ({ sessionID }) => void await ask('PreCompact', sessionID),

    /**
     * What is changed here holds for one request, so each is asked about again.
     * @type {(input: unknown, output: { messages: { info: { sessionID: string }, parts: Part[] }[] }) => Promise<void>}
     */
    'experimental.chat.messages.transform': async (_, { messages }) => {
      const added = messages.flatMap(({ parts }) => parts).filter(part => part.synthetic || part.state)
      const holders = added.map(part => /** @type {Record<string, unknown>} */ (part.state ?? part))
      const places = holders.flatMap(holder => ['text', 'output', 'error'].map(key => ({ holder, key, text: holder[key] })))
      const ours = places.filter(({ text }) => typeof text === 'string' && OPENING.test(text))
      if (ours.length === 0) return
      const { texts } = await ask('Rewrite', messages[0].info.sessionID, { texts: ours.map(({ text }) => text) })
      texts?.forEach((text, index) => { ours[index].holder[ours[index].key] = text })
    },
  }
}
