// The tool in the real dsh, with a real pwsh. No destructive command is ever given to a shell that could run it.

import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { describe, test } from 'node:test'
import { IS_OLD, Stage } from '../../dsh/test/support/stage.js'

const BUNDLE = path.resolve(import.meta.dirname, '..')
const POWERSHELL = Object.entries({ 'bash-sandbox': true, 'tool-bash': true, 'pwsh-sandbox': false, 'tool-pwsh': false })
  .map(([id, disabled]) => ({ id, disabled }))

/** Returns the stage, and a function that has the model call the tool and returns what it is told. */
async function start(t, { config = {}, rows = POWERSHELL, prepare, isPacked } = {}) {
  const stage = await Stage.create(t, { spec: isPacked ? null : `file:${BUNDLE}`, init: false })
  if (isPacked) {
    await stage.run('node', [`${BUNDLE}/../node/pack.js`, path.dirname(process.env.POWERSHELL_FIX), stage.path('dist'), BUNDLE, 'powershell-fix'])
    await stage.dsh('plugin', '--profile', 'headless', 'add', stage.path('dist/powershell-fix-0.1.0.tgz'))
  } else {
    fs.symlinkSync(process.env.POWERSHELL_FIX, stage.path('bin/powershell-fix'))
  }
  stage.env.PATH += `:${path.dirname(process.env.PWSH)}`
  Object.assign(stage.env, { POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off', DOTNET_CLI_TELEMETRY_OPTOUT: '1' })
  stage.write('other/words', 'one\ntwo\n')
  const dsh = await stage.boot({ rows: [...rows, ...(prepare?.(stage) ?? []), { id: 'powershell-fix', config }] })
  const session = await dsh.session({ cwd: stage.path('other') })
  const call = async args => (await session.say('Go on. =====', { tool: 'powershell_fix', args })).split('=====').at(-1)
  return { stage, session, call }
}

/** Puts a program that only notes its arguments in the place of Windows PowerShell, where the sandbox can see it. */
function withStandIn(stage) {
  stage.write('other/powershell.exe', '#!/bin/sh\nprintf "%s\\n" "$5" >> ran\n')
  fs.chmodSync(stage.path('other/powershell.exe'), 0o755)
  return [{ id: 'pwsh-sandbox', config: { pwshPath: stage.path('other/powershell.exe') } }]
}

describe('powershell_fix', { concurrency: 2 }, () => {
  test('a packed bundle needs no program on PATH', async t => {
    const { call } = await start(t, { isPacked: true })
    assert.match(await call({ command: 'export A=1', execute: false }), /\$env:A/)
  })

  test('it fixes a command and runs it in the conversation\'s folder, or where the model has moved', async t => {
    const { stage, session, call } = await start(t)
    const told = await call({ command: 'export A=1 && mkdir -p out && tail -1 words > out/last && echo "A is $A"; chmod +x words' })
    assert.match(told, /Fixed \(ENV_EXPORT.*\$env:A='1'.*Warning \(CHMOD\).*A is 1\n\[exit code: 0\]/s)
    assert.equal(stage.read('other/out/last'), 'two\n')
    assert.match(stage.model.last, /The shell is PowerShell 7\./)

    assert.match(await call({ command: 'grep three words' }), /\(no output\)\n\[exit code: 1\]/)
    assert.match(await call({ command: 'touch dry', execute: false }), /dry run/)
    assert.match(await call({ command: ' ' }), /the command is empty/)
    assert.match(await call({ command: 'a'.repeat(300_000) }), /128 KiB/)
    assert.ok(!fs.existsSync(stage.path('other/dry')))

    // dsh 0.1.0 has no such tool, so the model stays where it is.
    await session.say('Move', { tool: 'working_directory', args: { cd: 'out' } })
    await call({ command: 'touch here' })
    assert.ok(fs.existsSync(stage.path(IS_OLD ? 'other/here' : 'other/out/here')))
  })

  test('it has the sandbox, the approval and the time limit of the host\'s shell', async t => {
    const { stage, call } = await start(t, { config: { timeoutMs: 15_000 } })
    // The sandbox lets a command write /tmp, where the stage is and the checkout may be.
    const outside = fs.mkdtempSync('/var/tmp/powershell-fix-outside-')
    t.after(() => fs.rmSync(outside, { recursive: true }))
    const command = `mkdir -p '${outside}/made'`
    assert.match(await call({ command }), /denied.*\[exit code: 1\]/s)
    const wider = await call({ command, sandbox_permissions: 'danger-full-access', justification: 'The test asks.' })
    assert.match(wider, /approval/)
    assert.deepEqual(fs.readdirSync(outside), [])
    assert.match(await call({ command: 'Start-Sleep 600; touch late' }), /\[timed out\]/)
    assert.ok(!fs.existsSync(stage.path('other/late')))
  })

  test('it detects Windows PowerShell, and never hands over a destructive command', async t => {
    const { stage, call } = await start(t, { prepare: withStandIn })
    assert.match(await call({ command: 'echo a && SETX A 1' }), /Warning \(DANGEROUS\).*Not run: it is destructive/s)
    assert.ok(!fs.existsSync(stage.path('other/ran')))
    await call({ command: 'git pull && git log' })
    assert.match(stage.read('other/ran'), /git pull; if \(\$\?\) \{ git log \}\n$/)
    assert.match(stage.model.last, /The shell is Windows PowerShell 5\.1/)
    assert.match(await call({ command: 'git pull && git log', shell: 'pwsh', execute: false }), /Nothing was changed/)
  })

  for (const [why, options, told] of [
    ['autoExecute is off', { config: { autoExecute: false } }, /dry run/],
    ['the host\'s shell is bash', { rows: [] }, /no PowerShell to run it in/],
    ['the agent has no shell tool', { rows: POWERSHELL.slice(0, 3) }, /no PowerShell to run it in/],
    ['the program is missing', { config: { command: 'no-such-fixer' } }, /`no-such-fixer` is not installed/],
  ]) {
    test(`it runs nothing if ${why}`, async t => {
      const { stage, call } = await start(t, options)
      assert.match(await call({ command: 'touch made', execute: true }), told)
      assert.ok(!fs.existsSync(stage.path('other/made')))
    })
  }
})
