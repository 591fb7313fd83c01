// Runs a command as the host's own `pwsh` tool does.

import { ESCALATION_TARGETS, approveEscalation, validateEscalationArgs } from '@deepseek-ai/dsh-sandbox'

/**
 * The services are typed by packages that the bundle does not depend on.
 * @typedef {{ tools: import('@deepseek-ai/dsh-tools').ToolRuntime, shell: any, systemPrompt: any, get(name: string): any }} Host
 * @typedef {import('@deepseek-ai/dsh-tools').ToolRunContext} Call
 * @typedef {{ sandbox_permissions?: any, justification?: any }} Escalation
 * @typedef {{ mode: 'auto' | 'dry-run' | 'skipped-dangerous' | 'aborted' | 'unsupported', exitCode?: number | null,
 *   stdout?: string, stderr?: string, timedOut?: boolean, deniedBySandbox?: string }} Execution
 */

/**
 * Names the PowerShell that the host's shell starts, if it is one.
 * @param {Host} ctx
 */
export function engineOf(ctx) {
  const program = ctx.shell.pwshPath
  if (typeof program !== 'string') return undefined
  return /(^|[\\/])powershell(\.exe)?$/i.test(program) ? 'powershell51' : 'pwsh'
}

/**
 * @param {Host} ctx
 * @returns {import('@deepseek-ai/dsh-tools').ParameterSchemaSpec}
 */
export function escalationParameters(ctx) {
  if (ctx.shell.sandboxMode === undefined) return {}
  return {
    sandbox_permissions: { type: 'string', enum: [...ESCALATION_TARGETS], description: 'A wider sandbox, for one retry of a command that the sandbox denied. The user is asked.' },
    justification: { type: 'string', description: 'With sandbox_permissions: why this command needs it, in one sentence for the user.' },
  }
}

/**
 * @param {Host} ctx
 * @param {string} command
 * @param {number} timeoutMs
 * @param {Escalation} args
 * @param {Call} exec
 * @returns {Promise<Execution>}
 */
export async function run(ctx, command, timeoutMs, args, exec) {
  // An agent that was given no shell must not gain one here.
  if (!engineOf(ctx) || !ctx.tools.get('pwsh', exec.agent)) return { mode: 'unsupported' }
  const spec = ctx.shell.resolve({
    command,
    timeoutMs,
    workdir: await workingDirectory(ctx, exec),
    dshEnv: ctx.get('shellEnv')?.collect(exec),
    sandboxPolicy: await policyFor(ctx, args, exec),
    signal: exec.signal,
  })
  // dsh 0.1 has `run` in place of `execute`.
  const result = await (ctx.shell.run ? ctx.shell.run(spec) : (await ctx.shell.execute(spec)).result())
  return {
    mode: result.aborted ? 'aborted' : 'auto',
    exitCode: result.exitCode,
    stdout: textOf(result.stdout),
    stderr: textOf(result.stderr),
    timedOut: result.timedOut,
    ...(result.sandbox?.denied && { deniedBySandbox: result.sandbox.mode }),
  }
}

/**
 * From dsh 0.2 the model can leave the folder in which its session began.
 * @param {Host} ctx
 * @param {Call} exec
 * @returns {Promise<string | undefined>}
 */
async function workingDirectory(ctx, { agent, signal }) {
  return agent && (await ctx.get('workingDirectory')?.ensure(agent, signal) ?? agent.session.header.cwd)
}

/**
 * Without a policy, the sandbox would be that of the folder in which dsh was started.
 * @param {Host} ctx
 * @param {Escalation} args
 * @param {Call} exec
 */
async function policyFor(ctx, { sandbox_permissions: requestedMode, justification }, { agent, callId, signal }) {
  if (ctx.shell.sandboxMode === undefined) return undefined
  validateEscalationArgs(requestedMode, justification)
  const policy = ctx.get('sandboxPolicy').resolve(agent ? { session: agent.session } : {})
  if (requestedMode === undefined) return policy
  const request = { requestedMode, justification, effectiveMode: policy.mode, subject: 'command' }
  const asker = { approver: ctx.get('approval'), agent, callId, toolName: 'powershell_fix', signal }
  return { ...policy, mode: await approveEscalation(request, asker) }
}

/** @param {{ text: string, truncated: boolean, spillPath?: string }} output */
function textOf({ text, truncated, spillPath }) {
  return truncated ? `${text}\n[cut short${spillPath ? `; all of it is in ${spillPath}` : ''}]` : text
}
