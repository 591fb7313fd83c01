// Sets a memory's code and emphasis. No other markup counts, so every word that is signed is seen.

/** @import { Child } from './dom.js' */
import { h } from './dom.js'

const FENCE = /\n?^```([a-z]{0,10})\n([^]*?)\n```$\n?/gm
// Emphasis must start and end as prose does, and lie outside code, so that a glob such as **/*.js keeps its stars.
const SPAN = new RegExp([
  /(?<!`)`(?<code>[^`\n]+)`(?!`)/,
  /(?<![\w*/.\\])\*\*(?<strong>(?=[\p{L}\p{N}`])(?:`[^`\n]+`|[^*`\n]){1,400}?)(?<![\s/\\])\*\*(?![\w*/]|\.\w)/u,
  /(?<![\w*/.\\])(?<mark>[*_])(?<slanted>\p{L}[^*_`\n]{0,400}?)(?<![\s/\\])\k<mark>(?![\w*/]|\.\w)/u,
].map(part => part.source).join('|'), 'gu')

/**
 * @param {string} text
 * @returns {Child}
 */
export function prose(text) {
  const parts = []
  let end = 0
  for (const { 0: whole, 1: label, 2: code, index } of text.matchAll(FENCE)) {
    // The word after the fence is signed too, and need not name a language.
    parts.push(spans(text.slice(end, index)), h('pre', {}, label && h('span', { className: 'faint' }, `${label}\n`), code))
    end = index + whole.length
  }
  return [...parts, spans(text.slice(end))]
}

/**
 * @param {string} text
 * @returns {Child[]}
 */
function spans(text) {
  const parts = []
  let end = 0
  for (const { 0: whole, index, groups: { code, strong } = {} } of text.matchAll(SPAN)) {
    // Single marks stay in view: *tmp* may as well be a pattern.
    parts.push(text.slice(end, index), code ? h('code', {}, code) : strong ? h('strong', {}, spans(strong)) : h('em', {}, whole))
    end = index + whole.length
  }
  return [...parts, text.slice(end)]
}
