// What the model is told.

import { escalationHintMarker, sandboxDenialMarker } from '@deepseek-ai/dsh-sandbox'

export const DESCRIPTION = 'Repairs bash habits and paste damage in a command, so that PowerShell does what was meant, '
  + 'and then runs it in the same sandbox as the pwsh tool. What it cannot rewrite faithfully is left, with a warning. '
  + 'It does not run destructive commands.'

const NOT_RUN = {
  'dry-run': 'Not run: this was a dry run.',
  'skipped-dangerous': 'Not run: it is destructive. Tell the user, who can run it themselves.',
  unsupported: 'Not run: this agent has no PowerShell to run it in.',
}

/** @param {string | undefined} engine */
export function guidance(engine) {
  if (!engine) return 'The shell here is not PowerShell. `powershell_fix` can still turn a command into PowerShell for someone else, but will not run it.'
  return [
    `The shell is ${engine === 'pwsh' ? 'PowerShell 7' : 'Windows PowerShell 5.1, which has no `&&` or `||`: write `a; if ($?) { b }`'}.`,
    "Write `$env:NAME = 'value'`, `2> $null`, `Select-String`, `Select-Object -First N` and `Remove-Item -Recurse`, and continue a line with a backtick.",
    'If a command has bash in it (export, rm -rf, grep, head, tail, /dev/null, a heredoc), was pasted, or has just failed on its syntax,',
    'give it to `powershell_fix` in place of `pwsh`.',
  ].join(' ')
}

/** @param {import('./index.js').Result} result */
export function render({ fixed, changed, fixes, warnings, execution }) {
  const { mode, stdout, stderr, exitCode, timedOut, deniedBySandbox } = execution
  const outcome = mode === 'auto' || mode === 'aborted'
    ? [
        stdout?.trimEnd() || (!stderr && '(no output)'),
        stderr && `[stderr]\n${stderr.trimEnd()}`,
        deniedBySandbox && `${sandboxDenialMarker(/** @type {any} */ (deniedBySandbox))}\n${escalationHintMarker('command')}`,
        mode === 'aborted' ? '[aborted]' : timedOut ? '[timed out]' : `[exit code: ${exitCode}]`,
      ]
    : [NOT_RUN[mode]]
  return [
    changed ? `Fixed (${fixes.map(({ rule }) => rule).join(', ')}):\n${fixed}\n` : 'Nothing was changed.',
    ...warnings.map(({ rule, note }) => `Warning (${rule}): ${note}`),
    ...outcome,
  ].filter(Boolean).join('\n')
}
