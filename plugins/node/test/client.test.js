import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { GovmemError, Host, OutcomeUnknown, Reader, Refused, Unavailable, cited, findProgram } from 'governed-memory'
import { approve, govmem, ids, open } from './support.js'

const children = () => readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').trim().split(' ').filter(Boolean).map(Number)

function run(name, script) {
  writeFileSync(join(import.meta.dirname, name), script)
  return spawnSync(process.execPath, [join(import.meta.dirname, name)], { encoding: 'utf8', timeout: 60_000 })
}

test('it was installed where there is no Rust, and hooks name the native file', t => {
  open(t)
  assert.equal(spawnSync('cargo').error.code, 'ENOENT')
  assert.equal(readFileSync(findProgram()).subarray(1, 4).toString(), 'ELF')
  assert.ok(JSON.stringify(govmem('install', 'codex', '--dry-run')).replaceAll("'", '').includes(`${findProgram()} hook`))
  assert.equal(spawnSync('govmem', ['show', 'nothing']).status, 1)
})

for (const page of ['README.md', 'README.zh-CN.md', 'docs/packages.md']) {
  test(`the first example of ${page} has its types, runs, and ends by itself`, t => {
    open(t)
    const { stdout, stderr, status } = run('example.mts', readFileSync(join(process.env.CHECKOUT, page), 'utf8').match(/```ts\n(.*?)```/s)[1])
    assert.deepEqual([stdout.split('make test-unit').length - 1, status], [1, 0], stderr)
    execFileSync('tsc', '--noEmit --strict --skipLibCheck --module nodenext --target es2023 --types node example.mts'.split(' '), { cwd: import.meta.dirname, stdio: 'inherit' })
  })
}

test('the whole job', async t => {
  const host = open(t)
  writeFileSync('app.toml', 'port = 8080\n')
  const { digest } = await host.capture('服务监听 port 8080', { id: 'port', evidence: [cited('app.toml', 1)] })
  assert.equal((await host.why('port')).reason, 'quarantine')
  await host.promote('port', { approved: true, digest })
  assert.match((await host.recall('port \ud83d')).text, /服务监听/)
  assert.deepEqual(ids(await host.recall('port', { budget: 5 })), [])
  await host.renew('port', { approved: true, digest, reviewBy: '2999-01-01' })
  await host.revoke('port', 'moved')
  assert.equal(await host.context('port'), '')
  await host.erase('port', 'wrong')
  assert.deepEqual((await host.memories()).map(({ status }) => status), ['erased'])
}
)

test('a refusal has its code and hint, and a reader cannot promote', async t => {
  const host = open(t)
  const { id } = await host.reader().propose('Deploy at will')
  await assert.rejects(host.promote(id, { approved: true }), error => error instanceof Refused && error.code === 'no-evidence' && !!error.hint)
  await assert.rejects(host.capture('Deploy', { confidence: 7 }), error => error.problems[0].field === 'confidence')
  assert.equal(host.reader().at({ project: 'other' }).promote, undefined)
  const reader = new Reader()
  await assert.rejects(host.promote.call(reader, id, { approved: true }), /--host-key/)
  await reader.close()
})

test('an argument of the wrong shape is a TypeError that says what was expected', async t => {
  const host = open(t)
  const saying = message => ({ name: 'TypeError', message })
  assert.throws(() => new Host('memory.json'), saying(/^the options must be an object with any of `registry`, .*; got string$/))
  assert.throws(() => new Reader({ timeout: 5 }), saying(/`timeoutMs`.*; got `timeout`$/))
  assert.throws(() => host.at('shop'), saying(/`project`, `folder`; got string$/))
  await assert.rejects(host.capture('Deploy', [cited('app.toml', 1)]), saying('the fields must be an object; got array'))
  await assert.rejects(host.propose('Deploy', { trigger: ['ship'] }), saying(/`triggers`.*; got `trigger`$/))
  await assert.rejects(host.promote('day', true), saying(/`approved`.*; got boolean$/))
  await assert.rejects(host.recall('deploy', { project: 'other' }), saying(/`files`.*; got `project`$/))
  await assert.rejects(host.capture('Deploy', { pined: true }), { name: 'Refused', message: /pined/ })
  assert.deepEqual(await host.memories(), [])
})

test('each error has its own name, in its stack too', () => {
  for (const [name, Class] of Object.entries({ GovmemError, Refused, Unavailable, OutcomeUnknown })) {
    const error = new Class('no')
    assert.deepEqual([error.name, error.stack.split('\n')[0]], [name, `${name}: no`])
  }
})

test('one program keeps users apart', async t => {
  const host = open(t)
  const users = ['one', 'One', '用户', '../one'].map(name => host.at({ project: `user:${name}` }))
  const theirs = await Promise.all(users.map((user, n) => approve(user, `My door code is ${n}`)))
  const recalls = await Promise.all(Array.from({ length: 80 }, (_, n) => users[n % 4].recall('door code')))
  recalls.forEach((recall, n) => assert.deepEqual(ids(recall), [theirs[n % 4]]))
  assert.equal(await host.at({ project: 'user:new' }).context('door code'), '')
  assert.throws(() => host.at({ project: undefined }), TypeError)
  assert.equal(children().length, 1)
})

test('a program that dies or hangs is started again, and no write is repeated', async t => {
  const host = open(t, { timeoutMs: 5000 })
  await approve(host, 'Deploy on Mondays', { id: 'day' })
  process.kill(children()[0], 'SIGSTOP')
  const [write, read] = [host.capture('Deploy twice'), host.recall('deploy')]
  process.kill(children()[0], 'SIGKILL')
  await Promise.all([assert.rejects(write, OutcomeUnknown), assert.rejects(read, /ended with SIGKILL/)])
  assert.equal((await host.memories()).length, 1)

  process.kill(children()[0], 'SIGSTOP')
  await assert.rejects(host.recall('deploy'), error => error instanceof Unavailable && /no answer in 5000 ms/.test(error.message))
  assert.deepEqual(ids(await host.recall('deploy')), ['day'])
})

test('an answer that came while Node was busy is not taken for a hang', async t => {
  const host = open(t, { timeoutMs: 2000 })
  await host.recall('deploy')
  const recall = host.recall('deploy')
  execFileSync('sleep', ['2.5'])
  assert.deepEqual(ids(await recall), [])
})

test('a program that cannot start says why', async t => {
  open(t)
  await assert.rejects(new Reader({ program: '/nowhere' }).recall('deploy'), /cannot start/)
  await assert.rejects(new Reader({ settings: { budget: 1 } }).recall('deploy'), /budget/)
})

for (const ending of ['', 'process.exit()', "process.kill(process.pid, 'SIGKILL')"]) {
  test(`no process is left behind after \`${ending}\``, t => {
    open(t)
    const { stdout } = run('ending.js', `
      import { readFileSync, writeSync } from 'node:fs'
      import { Reader } from 'governed-memory'
      await new Reader().recall('deploy')
      writeSync(1, readFileSync('/proc/self/task/' + process.pid + '/children'))
      ${ending}`)
    assert.match(stdout, /^\d+ $/)
    assert.equal(spawnSync('tail', [`--pid=${stdout.trim()}`, '--sleep-interval=0.05', '-f', '/dev/null'], { timeout: 60_000 }).status, 0)
  })
}
