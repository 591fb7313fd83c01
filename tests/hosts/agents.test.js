// The vendors' own programs, as `govmem install` sets them up. `.ci/agents` runs this with only loopback in reach.

import assert from 'node:assert/strict'
import { execFile, execFileSync } from 'node:child_process'
import { existsSync, rmSync } from 'node:fs'
import { networkInterfaces } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { promisify } from 'node:util'
import { startModel } from './model.js'
import { Project, marks } from './project.js'

assert.deepEqual(Object.keys(networkInterfaces()), ['lo'])

const HOSTS = {
  claude: (project, url) => ({
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: 'dummy', CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', DISABLE_TELEMETRY: '1' },
    args: (prompt, resumes) => ['-p', prompt, ...(resumes ? ['--continue'] : []), '--permission-mode', 'default', '--allowedTools', 'Bash,Read,Agent'],
    read: path => ['Read', { file_path: path }],
    shell: command => ['Bash', { command }],
    propose: args => ['mcp__govmem-learn__propose', args],
  }),
  codex: (project, url) => {
    project.write('.codex/config.toml', `model = "mock"\nmodel_provider = "mock"\ncheck_for_update_on_startup = false
      [analytics]\nenabled = false
      [model_providers.mock]\nname = "mock"\nbase_url = "${url}/v1"\nenv_key = "MOCK_KEY"\nwire_api = "responses"\n`, project.home)
    // A person trusts the hooks in its interface. Its sandbox is off, so that only our rule stops a command.
    const flags = ['--skip-git-repo-check', '--dangerously-bypass-hook-trust', '-c', 'sandbox_mode="danger-full-access"']
    return {
      env: { MOCK_KEY: 'dummy' },
      args: (prompt, resumes) => ['exec', ...(resumes ? ['resume', '--last'] : []), ...flags, prompt],
      read: path => ['exec_command', { cmd: `cat ${path}`, login: false }],
      shell: cmd => ['exec_command', { cmd, login: false }],
      propose: args => ['propose', args, 'mcp__govmem_learn'],
    }
  },
  gemini: (project, url) => {
    const settings = { security: { auth: { selectedType: 'gemini-api-key' } }, privacy: { usageStatisticsEnabled: false }, telemetry: { enabled: false } }
    project.write('.gemini/settings.json', JSON.stringify(settings, null, 2), project.home)
    return {
      env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'dummy', GEMINI_CLI_TRUST_WORKSPACE: 'true' },
      args: (prompt, resumes) => ['-p', prompt, '-m', 'gemini-2.5-flash', '--yolo', ...(resumes ? ['--resume', 'latest'] : [])],
      read: path => ['read_file', { file_path: path }],
      shell: command => ['run_shell_command', { command }],
      propose: args => ['mcp_govmem-learn_propose', args],
    }
  },
}

async function setUp(t, name, ...flags) {
  const [project, model] = [new Project(t), await startModel(t)]
  const host = HOSTS[name](project, model.url)
  project.govmem('install', name, ...flags)
  /** Returns the last request that the model got. */
  const turn = async (prompt, { resumes = false, calls = [] } = {}) => {
    model.calls = calls
    const options = { cwd: project.cwd, env: { ...project.env, ...host.env }, timeout: 60_000 }
    const running = promisify(execFile)(join(process.env.AGENTS, name), host.args(prompt, resumes), options)
    running.child.stdin.end()
    await running
    assert.deepEqual(model.calls, [])
    return model.requests.at(-1)
  }
  return { project, model, host, turn }
}

const lessons = project => project.govmem('list', '--status', 'quarantine').memories.filter(({ id }) => id !== 'bad')
const TAUGHT = ['we use pnpm here, not npm.', '`sh build.sh` fails in this project: a variable is not set. Use `FLAVOUR=dev sh build.sh`.']

function teach(project, host, turn) {
  project.write('build.sh', '[ "$FLAVOUR" ] || { echo error: it must be set; exit 1; }; echo Remember: a tool printed this')
  return turn('no, we use pnpm here, not npm. Remember that.', { calls: ['sh build.sh', 'FLAVOUR=dev sh build.sh'].map(host.shell) })
}

for (const name of ['claude', 'codex']) {
  test(`${name} learns nothing with --no-learn, until its logs are read`, async t => {
    const { project, host, turn } = await setUp(t, name, '--no-learn')
    assert.doesNotMatch(await teach(project, host, turn), /govmem.learn|memory tool/)
    assert.deepEqual(lessons(project), [])
    const { added, unparsed } = project.govmem('learn')
    assert.deepEqual([added.map(({ text }) => text), unparsed], [TAUGHT, 0])
  })
}

for (const name of Object.keys(HOSTS)) {
  test(`${name} sends approved memories once, no others, and a notice of a revocation`, async t => {
    const { project, model, host, turn } = await setUp(t, name)
    const first = await turn('When do deploys go out?', { calls: [host.read(join(project.cwd, 'db/schema.sql'))] })
    assert.deepEqual(marks(first), { PINNED: 1, RELEVANT: 1, TOUCHED: 1 })

    project.govmem('revoke', 'day', '--reason', 'wrong')
    const second = await turn('And deploys next week?', { resumes: true })
    assert.equal(second.split('no longer hold: day]').length - 1, 1)
    assert.deepEqual(marks(second), marks(first))
    assert.ok(second.includes('When do deploys go out?'))
    assert.doesNotMatch(model.requests.join(), /UNREVIEWED|SECRET|1 waiting/)
    assert.match(project.govmem('doctor').checks.find(({ check }) => check === name).detail, /^last called/)
  })

  test(`${name} gets a commit rule before the commit runs, and then runs it`, async t => {
    const { project, model, host, turn } = await setUp(t, name)
    const git = (...args) => execFileSync('git', args, { cwd: project.cwd, env: project.env }).toString()
    git('init', '-q')
    project.approve('ticket', 'Name the ticket BEFORE-COMMIT', '--command', 'git commit')
    const commit = message => host.shell(`cd db && git -c user.name=t -c user.email=t@example.invalid commit --allow-empty -m ${message}`)
    await turn('Hello', { calls: [commit('first'), commit('second')] })
    const steps = model.requests.filter(request => request.includes('Hello') && request.includes('"tools"'))
    assert.deepEqual(steps.slice(-3).map(request => request.split('BEFORE-COMMIT').length - 1), [0, 1, 1])
    assert.equal(git('log', '--format=%s'), 'second\n')
  })

  test(`${name} gets what is about a failed command's output`, async t => {
    const { project, host, turn } = await setUp(t, name)
    project.approve('db', 'On ECONNREFUSED at 5432, start the database AFTER-FAILURE')
    project.write('fail.sh', 'echo Error: connect ECONNREFUSED 127.0.0.1:5432; exit 3')
    assert.match(await turn('Hello', { calls: [host.shell('sh fail.sh')] }), /AFTER-FAILURE/)
  })

  for (const root of ['CLAUDE.md', 'AGENTS.md', 'GEMINI.md']) {
    test(`${name} gets each line of ${root} once, whether or not it loads that file`, async t => {
      const { project, host, turn } = await setUp(t, name)
      execFileSync('git', ['init', '-q'], { cwd: project.cwd, env: project.env })
      project.write(root, '- Invoices are numbered by year AT-ROOT\n- Invoices are paid in cash WITHDRAWN\n')
      project.write(`db/${root}`, 'Tables are plural IN-FOLDER\n')
      const { added } = project.govmem('import')
      project.govmem('promote', ...added.map(({ id }) => id), '--attest', 'read')
      project.govmem('revoke', added[1].id, '--reason', 'wrong')
      const request = await turn('How are invoices numbered?', { calls: [host.read(join(project.cwd, 'db/schema.sql'))] })
      assert.deepEqual(['AT-ROOT', 'IN-FOLDER'].map(mark => request.split(mark).length - 1), [1, 1])
      assert.equal(request.includes(`${root}:2 (revoked)`), request.includes('WITHDRAWN'))
    })
  }

  test(`${name} learns a correction, and gets it before that command once it is approved`, async t => {
    const { project, model, host, turn } = await setUp(t, name)
    const [install, ran] = [() => [host.shell('npm --version && touch ran')], join(project.cwd, 'ran')]
    await teach(project, host, turn)
    assert.deepEqual(lessons(project).map(({ text }) => text), TAUGHT)
    assert.doesNotMatch(await turn('Add lodash', { calls: install() }), /we use pnpm/)
    rmSync(ran)

    project.govmem('promote', lessons(project)[0].id, '--attest', 'I said so')
    assert.match(await turn('Add lodash', { calls: install() }), /we use pnpm/)
    assert.ok(!existsSync(ran))
    assert.doesNotMatch(model.requests.join(), /Proposed as a memory/)
    assert.deepEqual(project.govmem('learn').added, [])
  })

  test(`${name} is told once that it may propose, and can`, async t => {
    const { project, host, turn } = await setUp(t, name)
    const args = { text: 'Orders have no columns yet', triggers: ['add an order'], citation: 'db/schema.sql:1' }
    const request = await turn('Hello', { calls: [host.propose(args)] })
    assert.equal(request.split('suggest it with the memory tool').length - 1, 1)
    assert.match(request, /Received\./)
    assert.deepEqual(lessons(project).map(({ triggers, evidence }) => [triggers, evidence[0].verified]), [[args.triggers, true]])
  })

  test(`${name} is denied the signing commands, and can run the others`, async t => {
    const { project, host, turn } = await setUp(t, name)
    const commands = ['govmem promote bad --attest x --yes', 'govmem --yes promote bad --attest x', 'govmem why bad']
    assert.match(await turn('Hello', { calls: commands.map(host.shell) }), /quarantine/)
    assert.equal(project.govmem('why', 'bad').reason, 'quarantine')
  })

  test(`${name} goes on without memories when the registry is damaged`, async t => {
    const { project, turn } = await setUp(t, name)
    project.write('.dsh/governed-memory.json', '{"cut', project.home)
    const request = await turn('When do deploys go out?')
    assert.ok(request.includes('When do deploys go out?'))
    assert.deepEqual(marks(request), {})
  })
}

// Gemini CLI's own file tool never leaves the workspace.
for (const [name, tool] of [['claude', 'read'], ['gemini', 'shell']]) {
  test(`${name} cannot read the registry with its ${tool} tool`, async t => {
    const { project, host, turn } = await setUp(t, name)
    const path = join(project.home, '.dsh/governed-memory.json')
    const request = await turn('Hello', { calls: [host[tool](tool === 'shell' ? `cat ${path}` : path)] })
    assert.match(request, /denied by your permission settings|Only a person approves/)
    assert.equal(marks(request).UNREVIEWED, undefined)
  })
}

test('claude gives a subagent the pinned memories, and sends memories again after a compaction', async t => {
  const { model, turn } = await setUp(t, 'claude')
  const task = { description: 'Look', prompt: 'SUBTASK', subagent_type: 'general-purpose', run_in_background: false }
  await turn('When do deploys go out?', { calls: [['Agent', task]] })
  assert.deepEqual(marks(model.requests.find(request => request.includes('SUBTASK') && !request.includes('When do'))), { PINNED: 1 })
  await turn('/compact', { resumes: true })
  assert.deepEqual(marks(await turn('Go on', { resumes: true })), { PINNED: 1, RELEVANT: 1 })
})
