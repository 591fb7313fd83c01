// A scratch home and project, with approved and quarantined memories in them.

import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

export const { GOVMEM } = process.env

export class Project {
  constructor(t) {
    const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'govmem-')))
    t.after(() => rmSync(scratch, { recursive: true, maxRetries: 5 }))
    ;[this.home, this.cwd] = ['home', 'shop'].map(name => join(scratch, name))
    this.env = { HOME: this.home, USER: 'reviewer', PATH: `${dirname(GOVMEM)}:${process.env.PATH}` }
    mkdirSync(this.home)
    this.write('db/schema.sql', 'create table orders ();\n')
    this.govmem('init', '--no-passphrase')
    this.approve('pin', 'Answer in plain words PINNED', '--pin')
    this.approve('day', 'Deploys go out on Tuesdays RELEVANT')
    this.approve('sql', 'Migrations are append-only TOUCHED', '--path', 'db/**')
    this.approve('own', 'Deploys are my chore SECRET', '--privacy', 'private')
    this.govmem('add', 'Deploys skip the tests UNREVIEWED', '--id', 'bad')
  }

  write(path, text, root = this.cwd) {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), text)
  }

  govmem(...args) {
    return JSON.parse(execFileSync(GOVMEM, [...args, '--json', '--yes'], { cwd: this.cwd, env: this.env, stdio: 'pipe' }))
  }

  approve(id, text, ...flags) {
    this.govmem('add', text, '--id', id, '--approve', '--attest', 'checked', ...flags)
  }
}

/** Counts each of the memories in a text. */
export const marks = text => Object.fromEntries(
  ['PINNED', 'RELEVANT', 'TOUCHED', 'BEFORE-COMMIT', 'SECRET', 'UNREVIEWED'].map(mark => [mark, text.split(mark).length - 1]).filter(([, n]) => n))
