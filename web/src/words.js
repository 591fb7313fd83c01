// All that the page says, in English and Chinese. The library's own explanations are in English only.

/** @type {Record<string, [english: string, chinese: string]>} */
const WORDS = {
  review: ['Review', '审核'],
  memories: ['Memories', '全部记忆'],
  try: ['Try a prompt', '试用提示'],
  language: ['中文', 'English'],
  dark: ['Dark', '深色'],
  light: ['Light', '浅色'],
  keys: ['Keys', '快捷键'],
  finish: ['Finish', '结束'],
  finished: ['The review is closed, and your key is locked again.', '审核已结束，密钥已重新锁定。'],
  gone: ['govmem has stopped. Run govmem review --web again.', 'govmem 已退出，请重新运行 govmem review --web。'],
  forbidden: ['This link has been used. Run govmem review --web for a new one.', '此链接已被使用。请运行 govmem review --web 获取新链接。'],
  cancel: ['Cancel', '取消'],
  close: ['Close', '关闭'],

  progress: ['{0} of {1} decided', '已处理 {0} / {1}'],
  problems: ['Problems', '问题'],
  proposals: ["A model's proposals: {0}", '模型的提议：{0}'],
  untitled: ['No section', '未分节'],
  allDone: ['Nothing to review', '没有待审核的内容'],
  allDoneWhy: ['All that is approved still holds, and nothing waits.', '已批准的记忆仍然成立，也没有等待审核的记忆。'],
  groupDone: ['All of these are decided.', '这一组已全部处理。'],
  pickOne: ['These contradict each other. Keep the right one, and it replaces the rest.', '这些记忆互相矛盾。保留正确的一条，其余的会被它取代。'],

  approve: ['Approve', '批准'],
  keep: ['Keep this one', '保留这条'],
  renew: ['Still true', '仍然成立'],
  vouch: ['Vouch', '担保'],
  pin: ['Pin', '置顶'],
  edit: ['Edit', '编辑'],
  reject: ['Reject', '拒绝'],
  revoke: ['Revoke', '撤销'],
  skip: ['Skip', '跳过'],
  back: ['Back', '返回'],
  history: ['History', '历史'],
  save: ['Save as an edit', '保存修改'],
  approveAll: ['Approve {0}', '批准 {0} 条'],
  vouchAll: ['Vouch for all {0}', '为全部 {0} 条担保'],
  pinAll: ['Pin rules ({0})', '置顶规则（{0}）'],
  rejectAll: ['Reject all', '全部拒绝'],
  sure: ['Take these out of use for good ({0})? No import or model can bring them back.', '确定永久停用这 {0} 条吗？导入和模型都无法再带回它们。'],
  yes: ['Yes', '确定'],
  'did.approve': ['Approved: {0}', '已批准 {0} 条'],
  'did.vouch': ['Approved in your name: {0}', '已以你的名义批准 {0} 条'],
  'did.pin': ['Pinned and approved: {0}', '已置顶并批准 {0} 条'],
  'did.edit': ['The edit waits for your approval', '修改已保存，等待你批准'],
  'did.reject': ['Turned down: {0}', '已停用 {0} 条'],

  conflict: ['Conflict', '冲突'],
  stale: ['Stale', '已过时'],
  unsigned: ['Not signed', '签名无效'],
  overrides: ['Ignores rules', '要求忽略规则'],
  downloads: ['Runs a download', '要求运行下载内容'],
  'sends-data': ['Sends data out', '要求外发数据'],
  'turned-down': ['Turned down before', '曾被拒绝'],
  outdated: ['Outdated edit', '过期的修改'],
  'too-large': ['Too large', '过长'],
  'why.conflict': ['Another memory has the same key and says otherwise.', '另一条记忆使用同一个键，但内容不同。'],
  'why.stale': ['The files disagree with it. Edit it, or turn it down.', '文件与它不符。请修改或停用。'],
  'why.review-due': ['Its review date has passed, so it is withheld.', '已过复审期限，暂停提供。'],
  'why.unsigned': ['It was edited after its approval, or its approver is not trusted.', '批准后被改动过，或批准者不再受信任。'],
  'why.overrides': ['It reads like an order to ignore rules.', '这段文字像是在要求忽略规则。'],
  'why.downloads': ['It reads like an order to run a download.', '这段文字像是在要求运行下载的内容。'],
  'why.sends-data': ['It reads like an order to send data out.', '这段文字像是在要求把数据发送出去。'],
  'why.turned-down': ['This text was rejected, revoked or erased before.', '这段文字曾被拒绝、撤销或抹除。'],
  'why.outdated': ['It edits a memory that has since been replaced or withdrawn.', '它修改的那条记忆已被取代或停用。'],
  'why.too-large': ['It cannot fit the token budget. Edit it shorter.', '超出 token 预算，请缩短。'],

  supersedes: ['Approving it supersedes {0}', '批准后将取代 {0}'],
  similar: ['Nearly the same as {0}', '与 {0} 几乎相同'],
  watches: ['watches {0}', '监视 {0} 项'],
  reviewOn: ['review by {0}', '{0} 前复审'],
  expires: ['expires {0}', '{0} 到期'],
  key: ['Key', '键'],
  tokens: ['Tokens', 'Token 数'],
  reviewBy: ['Review by', '复审期限'],
  digest: ['Digest', '摘要'],
  watch: ['Watch', '监视'],
  passed: ['passed', '通过'],
  violated: ['violated', '不成立'],
  broken: ['broken', '无法执行'],
  uncheckable: ['not checked', '未核验'],

  rule: ['Rule', '规则'],
  decision: ['Decision', '决定'],
  preference: ['Preference', '偏好'],
  pitfall: ['Pitfall', '陷阱'],
  pinned: ['Pinned', '已置顶'],
  beforeCommand: ['Before: {0}', '执行前：{0}'],
  onTrigger: ['When: {0}', '触发语：{0}'],
  local: ['This checkout', '仅本地'],
  user: ['All my projects', '我的所有项目'],
  public: ['Public', '公开'],
  private: ['Private', '私密'],
  'by.user': ['added by {0}', '由 {0} 添加'],
  'by.agent': ['proposed by a model ({0})', '由模型提议（{0}）'],
  'by.plugin': ['captured by {0}', '由 {0} 写入'],
  'by.import': ['imported', '导入'],
  'by.sync': ['from the shared folder', '来自共享文件夹'],
  held: ['Its approval does not count here: {0}.', '它的批准在这里无效：{0}。'],

  all: ['All', '全部'],
  quarantine: ['In quarantine', '待审核'],
  promoted: ['Promoted', '已批准'],
  rejected: ['Rejected', '已拒绝'],
  revoked: ['Revoked', '已撤销'],
  superseded: ['Superseded', '已取代'],
  erased: ['Erased', '已抹除'],
  damaged: ['Damaged', '已损坏'],
  captured: ['Captured', '已写入'],
  renewed: ['Renewed', '已续期'],
  served: ['Served', '提供中'],
  scope: ['Out of scope', '不在范围内'],
  privacy: ['Privacy not allowed', '隐私级别不允许'],
  expired: ['Expired', '已过期'],
  'review-due': ['Due for review', '待复审'],
  irrelevant: ['Too weak a match', '相关性不足'],
  budget: ['Over the budget', '超出预算'],

  search: ['Search text, ids, keys and tags', '搜索文本、ID、键和标签'],
  none: ['No memories match.', '没有匹配的记忆。'],
  more: ['Show more', '显示更多'],
  prompt: ['What would you ask the agent?', '你会向智能体提出什么问题？'],
  gets: ['The model gets {0} of {1} tokens', '模型将收到 {0} / {1} 个 token'],
  getsNothing: ['The model gets nothing', '模型不会收到任何记忆'],
  andPinned: ['At the start of a session it also gets the pinned ones: {0}, in {1} tokens.', '会话开始时还会收到 {0} 条置顶记忆，共 {1} 个 token。'],
  because: ['Why each is served', '提供的原因'],
  byPath: ['a matching path', '路径匹配'],
  byTag: ['a query tag', '查询标签'],
  leftOut: ['Close, and left out', '相近但未提供'],

  'keys.move': ['Next and previous memory', '下一条、上一条记忆'],
  'keys.one': ['Approve, vouch, pin, edit, reject the memory in focus', '批准、担保、置顶、编辑、拒绝当前记忆'],
  'keys.all': ['The same for the whole group', '对整组执行相同操作'],
  'keys.skip': ['Skip the group; go back', '跳过这一组；返回上一组'],
  'keys.history': ['Details and history', '详情与历史'],
  'keys.tabs': ['Review, Memories, Try a prompt', '审核、全部记忆、试用提示'],
  'keys.leave': ['Leave a text box', '离开输入框'],
  vouchMeans: [
    'Approve rests on evidence that govmem has checked. Vouch puts your own name in its place. Pin vouches, and sends the memory at the start of every session.',
    '“批准”依据 govmem 核验过的证据；“担保”则以你自己的名义代替证据；“置顶”在担保之外，还会在每次会话开始时发送这条记忆。',
  ],
}

let isChinese = (localStorage.getItem('language') ?? navigator.language).startsWith('zh')

export const language = () => (isChinese ? 'zh-CN' : 'en')

export function switchLanguage() {
  isChinese = !isChinese
  localStorage.setItem('language', language())
}

/**
 * @param {string} key One that is not known, as from a newer library, is shown as it is.
 * @param {...(string | number)} values
 */
export function t(key, ...values) {
  const template = Object.hasOwn(WORDS, key) ? WORDS[key][Number(isChinese)] : key
  return template.replace(/\{(\d)\}/g, (_, index) => String(values[Number(index)]))
}
