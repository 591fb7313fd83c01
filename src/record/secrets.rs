//! Recognises secret values by their shape. Talk about tokens and keys is not a secret.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::text::pattern;

/// A shape of secret. The pattern's first group is the value, and `is_real` weeds out placeholders.
struct Rule {
    name: &'static str,
    pattern: Regex,
    is_real: fn(&str) -> bool,
}

const PASSWORD_NAME: &str = r"(?i-u:pass(?:word|wd|phrase|wort)|_pass|(?:\b|_)pwd|kennwort|senha|wachtwoord|mot\ de\ passe)
    | [Cc]ontraseña | [Hh]asło | [Пп]ароль | 密[码碼] | 口令 | パスワード | 비밀번호";
/// What the password is for: "for the staging database", or "(staging)".
const PURPOSE: &str =
    r"(?: \ (?:for|of|to|on|für|de|del|d[ao]|pour|для)(?:\ [!-9;-<>-~]+){1,6}? | \ ?\([\ -'*-~]{1,40}\) )?";
const SECRET_NAME: &str = r"(?i-u:(?:token|secret|credentials?|auth|(?:api|access|private|secret|account|signing)[-_\ ]?key)
    (?:[_-][a-z0-9]+)?) | _KEY | 密钥 | 令牌";
/// What stands between a name and its value in code, in Markdown and in prose.
const ASSIGNED: &str =
    r#"["'`*]{0,3} (?: \ *(?:[:=：是为は]|=>|:=) | \ +(?:is|ist|lautet|es|est|é)[:\ ] ) (?:\*\*)? \ * ["'`]?"#;

static FIELD: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?-u)^(?:[a-z_]\w*\.)+pass[A-Za-z_]*[0-9]?!?$"));
const TYPE_ENDINGS: [&str; 5] = ["String", "Input", "Boolean", "Scalar", "Type"];

static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let rule = |name, is_real, source: &str| Rule { name, pattern: pattern(source), is_real };
    vec![
        rule("a private key", |_| true, r"(-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----(?:\\n|[^-]|-[^-]){16,})"),
        rule(
            "an access token",
            is_varied,
            r"(?x)(?-u:\b)(
                (?:AKIA|ASIA)[A-Z0-9]{16} | LTAI[A-Za-z0-9]{12,} | AKID[A-Za-z0-9]{32} | AIza[A-Za-z0-9_-]{35}
              | gh[pousr]_[A-Za-z0-9]{30,} | github_pat_[A-Za-z0-9_]{30,} | glpat-[A-Za-z0-9_-]{20,}
              | xox[abeprs]-[0-9][A-Za-z0-9-]{10,} | hooks\.slack\.com/services/[A-Za-z0-9/]{30,}
              | [rs]k_(?:live|test)_[A-Za-z0-9]{16,} | (?:npm|hf)_[A-Za-z0-9]{30,} | pypi-AgE[A-Za-z0-9_-]{30,}
              | SG\.[A-Za-z0-9_-]{20,}\.[A-Za-z0-9_-]{20,}
              | eyJ[A-Za-z0-9_-]{8,}\.eyJ[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]{8,}
            )",
        ),
        rule("an API key", is_random, r"(?-u:\b)sk-([A-Za-z0-9_-]{20,})"),
        rule("an authorization header", is_random, r"(?-u:\b)(?i-u:bearer|basic) +([A-Za-z0-9+/_.=-]{16,})"),
        rule("a password in a URL", is_password, r"://[^ \t\n/:@]*:([^ \t\n/@]+)@"),
        rule("a password", is_password, &format!(r"(?x)(?:{PASSWORD_NAME}){PURPOSE}{ASSIGNED}([!\#-&(-+\--:<-_a-~]+)")),
        // With nothing between them, a word after "password" is more often prose.
        rule(
            "a password",
            |value| is_password(value) && is_random(value),
            &format!(r"(?x)(?:with|and|using)\ (?:the\ )?(?:{PASSWORD_NAME})\ [`'\x22]?([!\#-&(-+\--:<-_a-~]+)"),
        ),
        rule(
            "a password on a command line",
            is_password,
            r#"(?x)(?: --password\ + | (?:\ -u|--user)\ +["']?[!-9;-~]+: | (?:mysql|mariadb)[\ -~]*?\ -p | sshpass\ -p\ * ) ["']? ([!\#-&(-_a-~]+)"#,
        ),
        rule(
            "a random value after a name such as `token`",
            is_random,
            &format!(
                r"(?x)(?: (?:{SECRET_NAME}){ASSIGNED} | --[a-z-]*(?:{SECRET_NAME})\ +) ([A-Za-z0-9+/_.=~-]{{12,}}\(?)"
            ),
        ),
        rule("a secret key", is_scrambled, &format!(r"(?x)(?:{SECRET_NAME}){ASSIGNED}([!\#-&(-_a-~]{{32,}})")),
    ]
});

/// Returns the kind and the byte offset of a secret in `text`, if there is one.
pub(crate) fn find(text: &str) -> Option<(&'static str, usize)> {
    secrets_in(text).next().map(|(name, range)| (name, range.start))
}

/// Returns `text` with each secret value replaced.
pub(crate) fn redact(text: &str) -> Cow<'_, str> {
    let mut ranges: Vec<Range<usize>> = secrets_in(text).map(|(_, range)| range).collect();
    if ranges.is_empty() {
        return text.into();
    }
    ranges.sort_by_key(|range| range.start);
    let mut redacted = String::new();
    let mut copied = 0;
    for range in ranges {
        if range.start >= copied {
            redacted.extend([&text[copied..range.start], "[secret]"]);
        }
        copied = copied.max(range.end);
    }
    (redacted + &text[copied..]).into()
}

fn secrets_in(text: &str) -> impl Iterator<Item = (&'static str, Range<usize>)> {
    RULES.iter().flat_map(move |rule| {
        let values = rule.pattern.captures_iter(text).filter_map(|found| found.get(1));
        values.filter(|value| (rule.is_real)(value.as_str())).map(|value| (rule.name, value.range()))
    })
}

/// A known prefix settles it, unless filler such as `xxxx` follows.
fn is_varied(value: &str) -> bool {
    let filler = ["xxxxxxxx", "XXXXXXXX", "00000000"];
    !filler.iter().any(|run| value.contains(run))
}

/// Generated values switch often between digits, capitals and small letters; names and paths do not.
fn is_random(value: &str) -> bool {
    let class = |byte: u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
    let word_is_random = |word: &str| {
        let switches = word.as_bytes().windows(2).filter(|pair| class(pair[0]) != class(pair[1])).count();
        let digits = word.bytes().filter(u8::is_ascii_digit).count();
        let distinct = word.bytes().collect::<HashSet<_>>().len();
        match digits {
            0 => word.len() >= 16 && switches * 2 >= word.len(),
            _ => word.len() >= 8 && (switches * 3 >= word.len() || (word.len() >= 16 && digits >= 3 && distinct >= 10)),
        }
    };
    let is_uuid = value.len() == 36 && value.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
    let is_call = value.ends_with('(');
    !is_call && is_varied(value) && (is_uuid || value.split(['_', '-', '.', '/']).any(word_is_random))
}

/// Web frameworks make their keys of letters, digits and many kinds of symbol.
fn is_scrambled(value: &str) -> bool {
    "!@#$%^&*".chars().filter(|symbol| value.contains(*symbol)).count() >= 4
        && value.contains(|character: char| character.is_ascii_digit())
}

/// People's passwords are short, so anything with letters and a digit or a symbol counts, but for placeholders.
fn is_password(value: &str) -> bool {
    let value = value.trim_end_matches(['.', ')']);
    let lower = value.to_ascii_lowercase();
    let is_placeholder = value.starts_with(['$', '<', '{', '%', '[', '*', '/', '~', '.'])
        || value.contains(['(', '['])
        || ["example", "your", "changeme", "xxx", "env.", "://"].iter().any(|word| lower.contains(word));
    let is_mixed = value.contains(|character: char| character.is_ascii_alphabetic())
        && value.contains(|character: char| character.is_ascii_digit() || "!@#$%^&*".contains(character));
    let is_hash_name = ["argon2", "pbkdf2", "sha256", "sha-256", "sha512", "base64", "scram-"]
        .iter()
        .any(|name| lower.starts_with(name));
    // A schema or a program names a type, or another variable.
    let is_code = FIELD.is_match(value)
        || value.strip_prefix('&').is_some_and(|name| !is_password(name.trim_start_matches('&')))
        || value.strip_suffix('!').is_some_and(|name| TYPE_ENDINGS.iter().any(|ending| name.ends_with(ending)))
        || ["uint8array", "bytes32", "varchar2"].contains(&&*lower);
    !is_placeholder && !is_hash_name && !is_code && value.len() >= 7 && (is_mixed || is_random(value))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    /// The value is kept apart from its prefix, so that secret scanners pass over this file.
    #[rstest]
    #[case("export TOKEN=", "9f8Qz71LmXw04TbK2vRn")]
    #[case("export DEPLOY_TOKEN=\"", "3fa85f64-5717-4562-b3fc-2c963f66afa6")]
    #[case("api_key: ", "d41d8cd98f00b204e9800998ecf8427e")]
    #[case("AWS_SECRET_ACCESS_KEY=", "q7Rt/K2mNvX9bLw4/ZpYc8HsJd3FgTe6UaVi1OoB")]
    #[case("use ghp_", "R4nd0mV4lu3F0rT3st1ngPurp0s3s0nlyAbCd")]
    #[case("the id is AKIA", "Q3EGRT7LMN2PXW5Z")]
    #[case("密钥是sk-", "4f9a7c1e0b3d42e8a6c5917d2b8e3f60")]
    #[case("Authorization: Bearer ", "mF9B5f41JqM7xLp02WdYh")]
    #[case("postgres://app:", "s3cr3tHorse@db.internal/app")]
    #[case("the admin password is ", "Tr0ub4dor&3")]
    #[case("log in as ann with password ", "Tr0ub4dor")]
    #[case("SECRET_KEY='django-insecure-", "k2#x)9!q@z$7m^w&4v*b(1n+c=5j_8h-3g%6f0d'")]
    #[case("**API key**: `", "a8f5f167f44f4964e6c998dee827110c`")]
    #[case("deploy --api-token ", "a8f5f167f44f4964e6c998dee827110c")]
    #[case("curl -u admin:", "Xk9mP2vL5nQ8wR3t https://example.org")]
    #[case("sshpass -p ", "Xk9mP2vL5nQ8 ssh host")]
    #[case("mysql -u root -p", "Xk9mP2vL5nQ8wR3t")]
    #[case("数据库密码：", "Qwer!2345")]
    #[case("Host=h;PWD=", "Xk9mP2vL5nQ8;")]
    #[case("our password for the test account is `", "Xk9mP2vL5nQ8`")]
    #[case("Password (staging): ", "Xk9mP2vL5nQ8")]
    #[case("Das Passwort für die Datenbank lautet ", "Xk9mP2vL5nQ8")]
    #[case("password: ", "My.Pass2024!x")]
    #[case("password: ", "&Xk9mP2vL5nQ8")]
    #[case("パスワードは", "Xk9mP2vL5nQ8")]
    #[case("-----BEGIN OPENSSH PRIVATE", " KEY-----\nb3BlbnNzaC1rZXktdjEAAAAABG5vbmU")]
    fn finds_and_redacts(#[case] lead: &str, #[case] value: &str) {
        let text = format!("{lead}{value}");
        assert!(find(&text).is_some());
        assert!(!redact(&text).contains(&value[1..9]), "{}", redact(&text));
    }

    #[rstest]
    #[case("rotate the API token monthly")]
    #[case("the signing key is kept in the vault, and the password is required")]
    #[case("export TOKEN=$GITHUB_TOKEN")]
    #[case("export API_KEY=<your-api-key-here>")]
    #[case("GITHUB_TOKEN=ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx")]
    #[case("token: process.env.CLOUDFLARE_API_TOKEN")]
    #[case("const token = readTokenFromKeychain()")]
    #[case("token = getAccessTokenV2(clientId)")]
    #[case("auth token: OAuth2ClientCredentials")]
    #[case("curl -u admin:$PASSWORD and docker run -u 1000:1000, then mysql -u root -p")]
    #[case("secret: projects/app-2027/secrets/db-main")]
    #[case("postgres://user:password@localhost:5432/app")]
    #[case("password: ${{ secrets.DB_PASSWORD }}")]
    #[case("the hash for each password is argon2id")]
    #[case("fixed in commit 5411f113a9c2e07d4b8f6a31c0de9b7f2a4c8e15")]
    #[case("use the task-queue-worker-configuration-v2 chart and sk-learn-compatible-estimators")]
    #[case("Basic authentication/authorization is off")]
    #[case("input Signup { password: String! }")]
    #[case("password: form.password2, and PWD=/srv/app1")]
    #[case("fn check(password: &SecretString)")]
    #[case("the password for each tenant is rotated")]
    #[case("密钥每月轮换，密码为必填项")]
    fn leaves_alone(#[case] text: &str) {
        assert_eq!(find(text), None);
    }
}
