// The bundle: the tool `powershell_fix`, and the part of the prompt that says when to call it.

import { defineTool } from '@deepseek-ai/dsh-tools'
import z from '@deepseek-ai/schemastery'
import { fix } from './fixer.js'
import { engineOf, escalationParameters, run } from './shell.js'
import { DESCRIPTION, guidance, render } from './words.js'

/**
 * @typedef {{ autoExecute: boolean, timeoutMs: number, command: string }} Settings
 * @typedef {import('./fixer.js').Report & { ok: boolean, platform: string, execution: import('./shell.js').Execution }} Result
 */

export const name = 'powershell-fix'
export const inject = ['tools', 'shell', 'systemPrompt']

export const Config = z.object({
  autoExecute: z.boolean().default(true),
  timeoutMs: z.number().min(1).default(60_000),
  command: z.string().default('powershell-fix'),
})

/**
 * @param {import('./shell.js').Host} ctx
 * @param {Partial<Settings>} [config]
 */
export function apply(ctx, config = {}) {
  const settings = /** @type {Settings} */ (Config(config))
  ctx.systemPrompt.section({ name: 'tool:powershell_fix', order: 106, text: guidance(engineOf(ctx)) })
  ctx.tools.register(defineTool({
    name: 'powershell_fix',
    description: DESCRIPTION,
    parameters: {
      command: { type: 'string', required: true, description: 'The command to repair.' },
      shell: { type: 'string', enum: ['auto', 'pwsh', 'powershell51'], description: 'The PowerShell to repair it for. The default is the one that will run it.' },
      execute: { type: 'boolean', description: 'Pass false to get the repaired command without running it.' },
      description: { type: 'string', description: 'What the command does, in a few words, for the person watching.' },
      ...escalationParameters(ctx),
    },
    output: {
      schema: { type: 'json' },
      render: (_, result) => [{ type: 'text', text: render(/** @type {Result} */ (result)) }],
    },
    execute: (args, exec) => call(ctx, settings, args, exec),
    presentCall: ({ command, description }) => ({ card: 'generic', title: description ?? command, kind: 'execute', rawInput: command }),
  }))
}

/**
 * @param {import('./shell.js').Host} ctx
 * @param {Settings} settings
 * @param {import('./shell.js').Escalation & { command: string, shell?: string, execute?: boolean }} args
 * @param {import('./shell.js').Call} exec
 * @returns {Promise<Result>}
 */
async function call(ctx, settings, args, exec) {
  const shell = args.shell && args.shell !== 'auto' ? args.shell : engineOf(ctx) ?? 'pwsh'
  const report = await fix(settings.command, args.command, shell, exec.signal)
  /** @type {import('./shell.js').Execution} */
  const execution = !settings.autoExecute || args.execute === false
    ? { mode: 'dry-run' }
    : report.dangerous
      ? { mode: 'skipped-dangerous' }
      : await run(ctx, report.fixed, settings.timeoutMs, args, exec)
  return { ok: true, platform: process.platform, ...report, execution }
}
