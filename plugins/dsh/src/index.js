// The bundle's host half. It carries messages between dsh and `govmem serve`, which makes every decision.
// Each call into dsh is in `host/`, which also finds out which release it has.

/** @import { Context } from '@deepseek-ai/cordis' */
import { keepInStep } from './conversation.js'
import { Faults } from './faults.js'
import { Govmem } from './govmem.js'
import { addCommand } from './host/commands.js'
import { hideFromSummaries, hideFromUploads } from './host/copies.js'
import { onDisposal, tellPerson } from './host/plugin.js'
import { provide } from './host/provide.js'
import { addRoutes } from './host/web.js'
import { INVITATION, learn } from './learning.js'
import { rememberCommand } from './remember.js'
import { pageRoutes } from './routes.js'
import { trustedService } from './service.js'
import { readSettings } from './settings.js'

export const name = 'governed-memory'

/**
 * @param {Context} ctx
 * @param {Record<string, unknown> | null} [config] The row's `config`.
 */
export function apply(ctx, config) {
  const faults = new Faults(tellPerson)
  const settings = readSettings(config ?? {}, tellPerson)

  // Each starts when it is first needed, so a host's key is made only if a trusted plugin asks for one.
  // What the agent can reach has a child of its own: one without a key, which cannot hold up a step.
  const steps = new Govmem(settings, [])
  const page = new Govmem({ ...settings, timeoutMs: 3 * settings.timeoutMs }, ['--viewer'])
  const trusted = new Govmem({ ...settings, timeoutMs: 3 * settings.timeoutMs }, ['--host-key'])
  const settled = settings.learn ? learn(ctx, page) : async () => {}
  onDisposal(ctx, () => settled().then(() => Promise.all([steps, page, trusted].map(child => child.close()))))

  keepInStep(ctx, steps, faults, settings.learn ? INVITATION : undefined)
  // A summary could keep a memory's words past its revocation. What compaction removes is sent again instead.
  hideFromSummaries(ctx)
  const remember = rememberCommand(page)
  hideFromUploads(ctx, remember.name)
  provide(ctx, 'governedMemory', trustedService(steps, trusted))
  addCommand(ctx, remember)
  addRoutes(ctx, pageRoutes(ctx, page, faults, settings.maxBytes))
}
