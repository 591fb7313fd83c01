// One memory: where it stands, and when it is opened, why.

/** @import { ReactNode, SyntheticEvent } from 'react' */
import { createElement as h, Fragment } from 'react'
import { div, prose, state } from './elements.js'
import { t } from './host.js'

/**
 * @typedef {{ outcome: string, basis: string, expected: string, detail: string }} Check
 * @typedef {{ id: string, status: string, text: string, kind?: string, pinned?: boolean, scope?: string,
 *   privacy?: string, paths?: string[], reviewBy?: string, createdAt?: string, checks?: Check[],
 *   evidence?: { level: string, uri: string }[], approvals?: { approver: string, approvedAt: string,
 *   attestation: string | null }[], provenance?: { role: string, name: string, session?: string, step?: number,
 *   file?: string, line?: number }, verdict: { reason: string, detail: string, remedy: string | null } }} Memory
 */

/** @type {Record<string, string>} The worst comes first. */
const OUTCOME_TONES = { violated: 'bad', broken: 'warn', passed: 'good', uncheckable: 'idle' }

/**
 * @param {Memory} memory
 * @param {string} [command] What approves it, if it waits.
 * @param {string} [reason] Why it was rejected or revoked.
 */
export function card(memory, command, reason) {
  const { id, text, kind, scope, pinned, checks = [] } = memory
  const worst = Object.keys(OUTCOME_TONES).find(outcome => checks.some(check => check.outcome === outcome))
  // The page runs no rule script, so it cannot say that one passes.
  const isUnrun = worst === 'passed' && checks.some(({ basis }) => basis === 'rule-script')
  const outcome = !worst || isUnrun ? 'uncheckable' : worst
  const { tone, label } = standing(memory)
  const traits = [kind && t(`kind.${kind}`), scope && t(scope), pinned && t('pinned')].filter(Boolean)

  return h('details', null,
    h('summary', null,
      text && div('gm-text', prose(text)),
      div('gm-row',
        state(tone, label),
        kind && state(OUTCOME_TONES[outcome], `${t('checks')}: ${t(outcome)}`),
        h('span', { className: 'gm-faint gm-grow' }, traits.join(' · ')),
        h('code', { className: 'gm-faint' }, id),
      ),
      // A click selects the command, and must not open the card.
      command && h('div', { className: 'gm-command gm-faint', onClick: (/** @type {SyntheticEvent} */ event) => event.preventDefault() },
        t('toApprove'), ' ', h('code', null, command)),
      reason && div('gm-faint', t('reasonGiven', { reason })),
    ),
    h('dl', null, facts(memory).map(([name, value]) =>
      value && h(Fragment, { key: name }, h('dt', null, t(name)), h('dd', null, value)))),
  )
}

/** @param {Memory} memory */
export function standing({ status, verdict: { reason } }) {
  if (status === 'promoted') return { tone: reason === 'served' ? 'good' : 'bad', label: t(`reason.${reason}`) }
  return { tone: status === 'quarantine' ? 'warn' : 'idle', label: t(status) }
}

/**
 * @param {Memory} memory
 * @returns {[label: string, value: ReactNode][]}
 */
function facts({ verdict, checks = [], evidence = [], provenance, approvals = [], createdAt, reviewBy, paths }) {
  /** @type {(...parts: unknown[]) => string} */
  const listed = (...parts) => parts.filter(Boolean).join(' · ')
  const checkLines = checks.map(({ outcome, basis, expected, detail }, index) => h('div', { key: index },
    state(OUTCOME_TONES[outcome], t(outcome)),
    prose(` · ${listed(evidence[index].level, basis === 'source' ? evidence[index].uri : expected)}`),
    outcome !== 'passed' && div('gm-faint', prose(detail)),
    basis === 'watch' && h('span', { className: 'gm-faint' }, ` ${t('watch')}`),
  ))
  const { role, name, session, step, file, line } = provenance ?? {}
  const approval = approvals.at(-1)
  return [
    ['why', prose(verdict.detail)],
    ['remedy', verdict.remedy && prose(verdict.remedy)],
    ['checks', checks.length > 0 && checkLines],
    ['from', role && listed(`${name} (${t(role)})`, session && t('session', { session }), step && t('step', { step }),
      file && [file, line].filter(Boolean).join(':'), createdAt?.slice(0, 10))],
    ['approved', approval && listed(approval.approver, approval.approvedAt.slice(0, 10), approval.attestation)],
    ['reviewBy', reviewBy?.slice(0, 10)],
    ['paths', paths?.join(', ')],
  ]
}
