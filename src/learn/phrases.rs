//! The English and Chinese phrases by which a sentence is judged.

/// It limits itself to the task, picks among what was offered, or only wonders.
#[rustfmt::skip]
pub(super) const FOR_NOW: &[&str] = &[
    "for now", "this time", "this once", "today", "temporarily", "for this task", "for this pr", "in this case",
    "right now", "never mind", "this session", "for the time being", "for the moment", "first option", "second option",
    "first one", "second one", "the former", "the latter", "figure out", "take a look", "there's a", "这次", "本次",
    "暂时", "今天", "先不", "先别", "再说", "临时", "个方案", "帮我查", "帮我看", "看看", "查查", "优化一下",
    "以后可能", "以后考虑", "我自己来", "这里用",
];

/// A question with one of these is a complaint, or a request for a rule.
#[rustfmt::skip]
pub(super) const OF_A_HABIT: &[&str] = &[
    "you always", "you never", "以后能不能", "你总是", "你老是", "你每次",
];

/// Wherever these stand, the sentence looks ahead, or back at a correction that did not last.
#[rustfmt::skip]
pub(super) const LOOKS_AHEAD: &[&str] = &[
    "from now on", "going forward", "moving forward", "from here on", "henceforth", "ever again", "as a rule",
    "general rule", "rule of thumb", "by convention", "our convention", "our policy", "our rule", "our standard",
    "whenever you", "whenever you're", "each time you", "any time you", "anytime you", "without asking", "without my",
    "unless i ask", "unless i say", "unless i tell", "unless i explicitly", "unless asked", "i keep telling",
    "you're not supposed to", "you are not supposed to", "you're supposed to", "you are supposed to", "ask me first",
    "ask me before", "check with me", "从现在起", "从现在开始", "从今", "今后", "一律", "我们的约定", "我们的规范",
    "说过多少", "说了多少", "跟你说过", "未经我", "没有我的", "除非我", "先问我", "永远不要", "永远别", "永远都",
    "永远用", "始终用", "始终使用", "始终保持", "任何时候",
];

/// The same, at the start of a clause: elsewhere they tell of the product, or mean "after".
#[rustfmt::skip]
pub(super) const OPENS_A_RULE: &[&str] = &[
    "in the future", "in future", "for the future", "next time", "以后", "以後", "往后", "下次请", "下次记得",
    "下次不要", "下次别", "不要再", "别再",
];

/// These tell of later occasions, which may be the product's.
#[rustfmt::skip]
pub(super) const RECURS: &[&str] = &[
    "in the future", "in future", "next time", "every time", "each time", "every change", "each change",
    "each response", "every response", "whenever", "in general", "generally", "typically", "usually", "at all times",
    "as we go", "as you go", "as we progress", "keep it updated", "keep them updated", "以后", "以後", "往后", "下次",
    "每次", "每一次", "随时", "总是", "老是",
];

/// The person wants it written down for the agent.
#[rustfmt::skip]
pub(super) const TO_BE_RECORDED: &[&str] = &[
    "add a rule that", "add a rule to", "add a memory that", "add a memory to", "add a cursor rule", "make a rule that",
    "update memory", "update the memory", "to your memory", "memorize", "to our rule", "to your rule", "agent rule",
    "copilot instruction", "documented that", "write that down", "note that down", "永久记忆", "你的记忆", "加到规则",
    "写进规则", "写入规则", "加入规则", "写进记忆",
];

/// The agent was told, or should have been.
#[rustfmt::skip]
pub(super) const REMINDS: &[&str] = &[
    "fyi", "keep in mind", "keep that in mind", "keep this in mind", "bear in mind", "be aware", "don't forget",
    "do not forget", "remember to", "remeber to", "remember that", "remind you", "reminder", "i told you",
    "i've told you", "as i said", "like i said", "you forget", "for your information", "just so you know", "要记得",
    "请记得", "别忘", "不要忘", "我说过", "再次强调", "提醒你",
];

/// These name a way of doing things.
#[rustfmt::skip]
pub(super) const NAMES_A_WAY: &[&str] = &[
    "convention", "standard practice", "house style", "our pattern", "our style", "our way", "source of truth",
    "约定是", "的约定", "按约定", "惯例", "原则", "固定的", "固定了",
];

/// These open a clause on what the team or the project does.
#[rustfmt::skip]
pub(super) const CUSTOM: &[&str] = &[
    "we use", "we only use", "we don't use", "we do not use", "we no longer use", "we don't do", "we do not do",
    "we prefer", "we avoid", "we follow", "we rely on", "we should prefer", "this project uses", "this repo uses",
    "the project uses", "our team", "in this project", "in this repo", "in this repository", "in this codebase",
    "我们用", "我们使用", "我们都", "我们只用", "我们不用", "我们统一", "我们这里", "我们团队", "我们全部", "咱们用",
    "咱们项目", "我们项目用", "我们项目使用", "这个项目是用", "这个项目用", "这个项目使用", "这个项目统一",
    "这个项目不", "这个仓库用", "本项目用", "本项目使用", "本项目统一", "本项目不",
];

/// The same, if a tool follows.
#[rustfmt::skip]
pub(super) const IN_USE: &[&str] = &[
    "we're using", "we are using", "we're not using", "we are not using", "we switched to", "we've switched to",
    "we have switched to", "we moved to",
];

/// These open a clause on what the person likes.
#[rustfmt::skip]
pub(super) const PREFERENCE: &[&str] = &[
    "i prefer", "i prefer that you", "i don't prefer", "i always want", "i always use", "i never want",
    "i generally prefer", "i usually use", "i like to", "i like it when", "i don't like it when", "i don't like when",
    "i hate", "i don't ever", "我喜欢", "我更喜欢", "我不喜欢", "我习惯", "我偏好", "我讨厌", "我一般",
];

/// The same, but as often about the task.
#[rustfmt::skip]
pub(super) const WISH: &[&str] = &[
    "i like", "i don't like", "i don't want", "i do not want", "we don't want", "i want to use", "i'd like to use",
    "i'd prefer", "i would prefer", "prefer", "stick to", "我不想", "我不希望", "我们希望",
];

/// These open a clause that forbids.
#[rustfmt::skip]
pub(super) const FORBIDS: &[&str] = &[
    "don't", "do not", "no", "avoid", "we shouldn't", "we should not", "we must not", "you shouldn't",
    "there should be no", "there must be no", "不要", "别", "不能", "不准", "不许", "不需要", "不得",
];

/// These do so for good.
#[rustfmt::skip]
pub(super) const BANS: &[&str] = &[
    "禁止", "严禁", "绝不", "绝对不", "千万不", "千万别",
];

/// Someone, or something, has to.
#[rustfmt::skip]
pub(super) const OBLIGES: &[&str] = &[
    "should", "shouldn't", "must", "need to", "have to", "make sure", "ensure", "必须", "必須", "应该", "應該", "务必",
    "一定要", "都要", "都需要", "需要保", "尽量",
];

/// The agent has to, or may.
#[rustfmt::skip]
pub(super) const OBLIGES_THE_AGENT: &[&str] = &[
    "you shouldn't", "you must", "you need to", "you don't need to", "you have to", "you can always", "you can also",
    "you have access", "make sure you", "make sure you're", "make sure that you", "你必须", "你应该", "你要", "你需要",
    "你不能", "你不要", "你直接", "我们必须",
];

/// These open a clause that says what to use.
#[rustfmt::skip]
pub(super) const USE: &[&str] = &[
    "use", "follow", "don't use", "do not use", "instead of", "要用", "应该用", "别用", "不要用", "不要使用", "统一用",
    "统一使用",
];

/// One thing is set against another.
#[rustfmt::skip]
pub(super) const CONTRAST: &[&str] = &[
    "instead", "rather than", "而不是", "而是", "而非",
];

/// It is about all of a kind.
#[rustfmt::skip]
pub(super) const NO_EXCEPTION: &[&str] = &[
    "at all", "anywhere", "everywhere", "whatsoever", "anymore", "ever", "anything", "for all", "of any kind",
    "across the", "throughout", "任何", "所有", "全都", "非必要",
];

/// These say where things are kept.
#[rustfmt::skip]
pub(super) const PLACES: &[&str] = &[
    "project directory is", "project folder is", "project root is", "codebase is in", "is where we", "is where all",
    "per file", "own file", "live in", "lives in", "belong in", "belongs in", "are kept", "is managed by",
    "are managed by", "are run by", "都放在", "都保存在", "必须保存在", "必须放在", "夹只放", "目录只放",
];

/// These open a clause on the language that the agent is to answer in.
#[rustfmt::skip]
pub(super) const REPLY_IN: &[&str] = &[
    "answer in english", "answer in chinese", "reply in english", "reply in chinese", "respond in english",
    "respond in chinese", "speak english", "speak chinese", "talk to me in", "说中文", "讲中文",
];

/// The same, wherever they stand.
#[rustfmt::skip]
pub(super) const REPLY_LANGUAGE: &[&str] = &[
    "中文回答", "中文回复", "中文回覆", "中文交流", "中文沟通", "中文跟我", "中文和我", "中文与我", "中文说话",
    "请说中文", "英文回答", "英文回复",
];

/// With one of these a sentence says how a thing is.
#[rustfmt::skip]
pub(super) const STATES: &[&str] = &[
    "is", "are", "has", "have", "must", "needs", "means", "goes", "go in", "because", "otherwise", "是", "都", "必须",
    "需要", "因为", "否则",
];

/// A secret may stand beside these.
#[rustfmt::skip]
pub(super) const LOGINS: &[&str] = &[
    "password", "passwd", "pwd", "pass", "passphrase", "login", "account", "credential", "token", "key", "secret",
    "密码", "密碼", "口令", "账号", "帐号", "帳號", "密钥", "令牌",
];

/// Those for which a project commonly has a rival.
#[rustfmt::skip]
pub(super) const TOOLS: &[&str] = &[
    "npm", "pnpm", "yarn", "bun", "deno", "jest", "vitest", "mocha", "eslint", "prettier", "biome", "webpack", "vite",
    "pip", "uv", "poetry", "conda", "python3", "pytest", "ruff", "mypy", "cargo", "cmake", "bazel", "maven", "gradle",
    "dotnet", "docker", "podman", "terraform", "venv", "wsl", "powershell", "bash", "zsh", "ssh", "junit", "xunit",
    "nunit", "mstest", "playwright", "cypress", "prisma", "drizzle", "tailwind", "zod", "typescript",
];

/// What an agent deals with in every task, whatever the product is.
#[rustfmt::skip]
pub(super) const CRAFT: &[&str] = &[
    "commit", "committing", "push", "branch", "branches", "pr", "pull request", "rebase", "git", "changelog",
    "version number", "build", "rebuild", "rebuilding", "compile", "deploy", "release", "lint", "linter", "linting",
    "formatter", "ci", "test", "testing", "mock", "dependency", "dependencies", "library", "libraries", "package",
    "framework", "virtual environment", "terminal", "shell", "command", "tool", "mcp", "dev server", "restart",
    "script", "migration", "seed", "codebase", "project root", "directory", "folder", "full path", "absolute path",
    "comment", "docstring", "docs", "documentation", "document", "markdown", "md", "readme", "em dash", "em dashes",
    "emoji", "naming", "snake case", "camel case", "classes", "type", "function", "import", "logging", "console log",
    "print statement", "error message", "hardcode", "hard-code", "hard-coding", "hardcoded", "business logic",
    "architecture", "backwards compatibility", "backward compatibility", "legacy", "endpoint", "indentation",
    "semicolon", "line ending", "lock file", "secret", "env", "summary", "summaries", "提交", "分支", "推送", "测试",
    "測試", "编译", "构建", "部署", "发布", "依赖", "框架", "终端", "命令", "端口", "脚本", "注释", "文档", "文件夹",
    "資料夾", "目录", "命名", "缩进", "硬编码", "架构", "规范", "规则", "代码质量", "汇报", "新文件", "锁文件",
    "生成的文件", "类型", "日志",
];

/// What the thing that is being built shows or does.
#[rustfmt::skip]
pub(super) const PRODUCT: &[&str] = &[
    "button", "page", "screen", "column", "col", "row", "chart", "graph", "card", "modal", "dialog", "popup", "menu",
    "dropdown", "sidebar", "navbar", "header", "footer", "panel", "field", "form", "input", "label", "icon", "image",
    "color", "colour", "background", "border", "padding", "margin", "width", "height", "layout", "scroll", "animation",
    "hover", "click", "display", "displayed", "show", "showing", "shown", "visible", "filter", "sort", "select",
    "selected", "user", "customer", "player", "guest", "admin", "order", "payment", "price", "score", "value", "data",
    "item", "list", "view", "ui", "ux", "按钮", "按鈕", "页面", "頁面", "界面", "介面", "画面", "畫面", "表格", "图表",
    "图片", "图标", "弹窗", "菜单", "列表", "颜色", "样式", "布局", "显示", "顯示", "点击", "點擊", "用户可以",
    "输入框", "订单", "动画",
];

/// It reports a fault, supposes, or is one step of several.
#[rustfmt::skip]
pub(super) const HEDGES: &[&str] = &[
    "failed", "failing", "broken", "still", "seem", "maybe", "perhaps", "might", "could", "would", "try", "then", "if",
    "in case", "what", "whatever", "tell me", "help me", "no need", "报错", "失败", "还是", "现在", "可能", "是否",
    "如何", "建议", "立即", "分析",
];

/// These open a clause that orders one piece of work.
#[rustfmt::skip]
pub(super) const TASK: &[&str] = &[
    "fix", "add", "remove", "delete", "update", "create", "implement", "change", "move", "rename", "refactor", "check",
    "read", "show", "explain", "help", "look", "analyze", "review", "continue", "proceed", "replace", "generate", "now",
    "写一个", "修复", "修改", "添加", "删除", "实现", "检查", "继续", "帮我", "给我", "生成", "创建", "优化", "更新",
    "完善",
];
