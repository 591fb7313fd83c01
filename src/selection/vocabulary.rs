//! What recall knows of words beyond their spelling: which name no topic, and which name the same one.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

use super::card::term_hash;
use super::terms::{Grain, for_each_term};

/// The words with which people steer a conversation. They add to a score, but are no match by themselves.
const STEERING: &str = "
    ok okay yes yeah yep yup sure nope no right correct wrong true false fine good great nice perfect cool thanks
    thank thx hello hi hey sorry go going ahead continue proceed resume next again retry try keep carry move start
    begin stop wait finish done fix address handle implement apply make made take let get got give put see look show
    tell say said think figure plan want need like know mean work one two three four five first second third last
    other another same both all each every rest remaining only more less most much many few item point step option
    part piece finding approach way thing stuff issue number now still already yet really actually maybe well also
    even ever never always up down out over through back off there yourself myself something anything everything
    nothing simple simplest easy careful carefully quick quickly long short sec second minute time today sound seem
    好的 继续 可以 是的 对的 不对 不是 没错 谢谢 你好 再试 试试 一次 重新 修复 修一 改一 改改 处理 接着 下一 一步 开始
    就这 这样 那个 那就 一点 第一 第二 第三 方案 问题 看看 现在 还是 然后 直接 就行 没问";

/// Everyday words of software work, with one topic on each line.
const RELATED: &str = "
    dependency dependencies package library lockfile upgrade bump 依赖 升级
    install setup bootstrap 安装 初始化
    test spec coverage assertion e2e 测试 单测 用例
    mock stub fake fixture 模拟
    build compile bundle 构建 编译 打包
    lint linter format formatter style prettier 格式 风格 规范
    typecheck types typing 类型
    commit 提交
    branch merge rebase push 分支 合并 推送
    pr pull review 评审 审查
    release publish changelog changeset version 发布 发版 版本
    deploy ship rollout production 部署 上线
    ci pipeline workflow 流水线
    docs documentation readme guide tutorial 文档 说明
    comment docstring 注释
    error exception crash panic throw failure 错误 异常 报错 崩溃 失败
    bug regression defect broken 缺陷 修复
    log logging logger print console 日志 打印
    config configuration settings option 配置 设置
    env environment 环境
    database db sql schema migration 数据 迁移
    api endpoint route handler 接口 路由
    auth login token credential secret password 认证 登录 密钥 密码 令牌
    performance slow fast speed latency 性能 速度
    cache caching 缓存
    folder directory layout structure 目录 结构
    name naming rename 命名
    delete remove drop 删除 移除
    create scaffold generate 创建 新建 生成
    cli command flag subcommand 命令
    ui component frontend page 组件 页面 界面 前端
    css stylesheet theme 样式 主题
    server backend service 服务 后端
    start launch dev 启动 开发
    import module export 导入 模块 导出
    translation i18n locale language 翻译 语言 国际
    security vulnerability unsafe 安全 漏洞
    docker container image 容器 镜像
    async concurrent thread parallel 异步 并发 线程
    debug troubleshoot diagnose 调试 排查
    state store 状态
    plugin extension addon 插件 扩展
    deprecate legacy compatibility breaking 废弃 兼容
    flaky timeout retry 超时 重试";

static STEERING_TERMS: LazyLock<HashSet<u64>> =
    LazyLock::new(|| terms_of(STEERING).into_iter().map(|(hash, _)| hash).collect());

static GROUPS: LazyLock<Vec<Vec<(u64, String)>>> = LazyLock::new(|| RELATED.lines().map(terms_of).collect());

static GROUP_OF: LazyLock<HashMap<u64, usize>> = LazyLock::new(|| {
    GROUPS.iter().enumerate().flat_map(|(group, terms)| terms.iter().map(move |(hash, _)| (*hash, group))).collect()
});

fn terms_of(words: &str) -> Vec<(u64, String)> {
    let mut terms = Vec::new();
    for_each_term(words, &mut |term, grain| {
        if grain != Grain::Character {
            terms.push((term_hash(term), term.to_owned()));
        }
    });
    terms.dedup();
    terms
}

/// A letter or a small number is how people pick from a list.
pub(super) fn names_a_topic(term: &str, hash: u64, grain: Grain) -> bool {
    let is_a_pick = term.len() == 1 || (term.len() == 2 && term.bytes().all(|byte| byte.is_ascii_digit()));
    // Chinese has no spaces, so a pair may also span two such words.
    let spans_two = || term.chars().all(|character| STEERING.contains(character)) && !GROUP_OF.contains_key(&hash);
    match grain {
        Grain::Word => !is_a_pick && !STEERING_TERMS.contains(&hash),
        Grain::Pair => !spans_two(),
        Grain::Character => false,
    }
}

/// Returns the groups of related terms that have one of these, each term with its hash.
pub(super) fn groups_of(hashes: &HashSet<u64>) -> Vec<&'static [(u64, String)]> {
    let mut groups: Vec<usize> = hashes.iter().filter_map(|hash| GROUP_OF.get(hash).copied()).collect();
    groups.sort_unstable();
    groups.dedup();
    groups.into_iter().map(|group| &*GROUPS[group]).collect()
}
