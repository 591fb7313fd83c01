// Sets a memory's code and emphasis. No other markup counts, so every word that is signed is seen.

/** @import { Child } from './dom.js' */
import { h } from './dom.js'

const FENCE = /\n?^```(?:[a-z]{1,10})?\n([^]*?)\n```$\n?/m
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
export const prose = text => text.split(FENCE).map((part, index) => (index % 2 ? h('pre', {}, part) : spans(part)))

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
