// Puts the library's reasons, refusals and warnings into the page's language. It words them in English only.

/** @import { Failure } from './api.js' */
import { knows, language, t } from './words.js'

/**
 * @typedef {{ kind: string, id?: string, file?: string, line?: number | string, others?: string[], fault?: string,
 *   budget?: number, count?: number, named?: string }} Warning
 */

/** The library's sentences, the more specific first. `{}` stands for a name or a number. One that is not here stays as it is. */
const CHINESE = [
  ['{} no longer holds the cited text', '$1 中已没有所引用的文字'],
  ['{} no longer says this{}', '$1 已不再这样写$2'],
  ['{} does not exist, or git ignores it', '$1 不存在，或被 git 忽略'],
  ['{} does not exist', '$1 不存在'],
  ['{} exists', '$1 存在'],
  ['{} is gone', '$1 已不存在'],
  ['{} is a folder', '$1 是文件夹'],
  ['{} does not contain {}', '$1 不包含 $2'],
  ['{} contains {}', '$1 包含 $2'],
  ['{} does not have that text', '$1 中没有这段文字'],
  ['{} has that text on line {}', '$1 的第 $2 行有这段文字'],
  ['{} has the name {}', '$1 中有名称 $2'],
  ['{} has no name {}', '$1 中没有名称 $2'],
  ['{} has the script {}', '$1 中有脚本 $2'],
  ['{} has no script {}', '$1 中没有脚本 $2'],
  ['{} has the target {}', '$1 中有目标 $2'],
  ['{} has no target {}', '$1 中没有目标 $2'],
  ['{} has {} edited, on line {}', '$1 第 $3 行的 $2 已被修改'],
  ['{} is not UTF-8 or UTF-16 text', '$1 不是 UTF-8 或 UTF-16 文本'],
  ['{} says it', '$1 中这样写着'],
  ['something matches {}', '有文件匹配 $1'],
  ['nothing matches {}', '没有文件匹配 $1'],
  ['`{}` matches', '`$1` 与之匹配'],
  ['it was not verified at capture', '写入时未经核验'],
  ['it rests on the word of whoever captured it', '仅凭写入者的说法'],
  ['nobody has verified it', '尚无人核验'],

  ['it shares no word or path with the prompt', '它与提示没有共同的词或路径'],
  ['it shares no word or path with the prompt, and is not close in meaning', '它与提示没有共同的词或路径，意思也不相近'],
  ['it matches the prompt too weakly', '它与提示的匹配太弱'],
  ['the prompt is about another folder', '提示涉及的是另一个文件夹'],
  ['its text is served once, as {}', '同样的文字已作为 $1 提供'],
  ['it waits for review', '它还在等待审核'],
  ['it waits for review, since {}', '它还在等待审核：$1'],
  ['it was turned down in review', '它已在审核中被拒绝'],
  ['it was revoked', '它已被撤销'],
  ['it was erased', '它已被抹除'],
  ['another memory replaced it', '它已被另一条记忆取代'],
  ["a trusted key's notice in {} says that it was {}", '$1 中有受信任密钥签署的停用通知'],
  ['it expired at {}', '它已于 $1 过期'],
  ['it fell due for review at {}', '它的复审期限是 $1，现已超过'],
  ['it has the same key as {}, or corrects the same memory, and has a different text', '它与 $1 的键相同或修正的是同一条记忆，但内容不同'],
  ['its scope is {}, which is not served here', '它的范围是 $1，这里不提供'],
  ['it is {}, which is not allowed here', '它的隐私级别是 $1，这里不允许'],
  ['it belongs to {}', '它属于别的项目、检出目录、个人或团队'],
  ['it is pinned, and the other pins leave no room for its {} tokens in {}', '它已置顶，但 $2 个 token 的预算已容不下它的 $1 个'],
  ['its {} tokens and the frame can never fit the budget of {}', '它有 $1 个 token，加上外框后超出了 $2 的预算'],
  ['its {} tokens do not fit in {}, after the frame and any better matches', '放入外框和更匹配的记忆后，$2 的预算已容不下它的 $1 个 token'],
  ['it is marked as promoted, but carries no signature', '它被标为已批准，却没有签名'],
  ['it was edited in the file after it was approved', '批准之后，它在文件中被改动过'],
  ['its signature does not verify', '它的签名无法通过验证'],
  ['it was signed as {} by a key that is not trusted here under that name and for this scope', '以 $1 名义签名的密钥在这里不受信任'],

  ['{}text{} has the hidden character {} at {}; remove it', '文字中有隐藏字符 $3，请删除'],
  ['{}seems to hold a secret at {}', '内容中似乎有密钥或密码，请改为说明它存放在哪里'],
  ['{}must not be empty', '内容不能为空'],
  ['{}has {} bytes, over the limit of {}', '内容有 $2 字节，超过了 $3 的上限'],
  ['{}changes nothing', '内容没有任何改动'],
  ['{}comes too late: {} has changed since', '无法撤回：$2 此后又有变动'],
  ['{}comes too late: {} has been shared since', '无法撤回：$2 此后已被共享，请改用撤销'],
  ['read in review', '审核时已阅读'],
  ['turned down in review', '审核时停用'],
  ['revoked in review', '审核时撤销'],
  ['undone in review', '审核时撤回'],
].map(([english, chinese]) => ({ pattern: new RegExp(`^${english.replaceAll('{}', '(.*?)')}$`), chinese }))

/** @param {string} sentence */
export function finding(sentence) {
  const known = language() !== 'en' && CHINESE.find(({ pattern }) => pattern.test(sentence))
  return known ? sentence.replace(known.pattern, known.chinese) : sentence
}

/**
 * The library's hints name flags, so the page has its own wherever it offers the remedy itself.
 * @param {Failure} failure
 */
export function refusal({ code, message, hint }) {
  const [said, remedy] = [finding(message), knows(`refused.${code}`) && t(`refused.${code}`)]
  if (language() === 'en') return remedy ? `${said}. ${remedy}` : [said, hint].filter(Boolean).join('; ')
  return said === message ? `${remedy || t('refused')}（${message}）` : said
}

/** @param {Warning} warning */
export function warning({ kind, id = '', file = '', line = '', others = [], fault = '', budget = 0, count = 0, named = '' }) {
  const values = {
    stands: [id, file, line], twins: [id, others.join('`, `')], notRemoved: [id, file, fault], dropped: [line],
    had: [id, count], pinsLeftOut: [budget, count, named], neverFits: [named],
  }[kind]
  return t(`warning.${kind}`, ...(values ?? []))
}
