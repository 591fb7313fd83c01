//! Reads the YAML of a config file.
//!
//! The parser is serde-saphyr because `serde_yaml` is archived, and because it and its forks drop the `!!js` tag: they
//! would read `!!js process.env.X` as a file of that name.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::{Tagged, UserMessageFormatter};

const CORE_TAGS: &str = "tag:yaml.org,2002:";

/// A YAML value. Scalars stay text, since the key decides what they mean.
#[derive(Debug)]
pub(super) enum Node {
    Null,
    Scalar(String),
    /// The source of a `!!js` expression.
    Script(String),
    UnknownTag(String),
    List(Vec<Node>),
    Map(Vec<(String, Node)>),
}

impl Node {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let parsed = serde_saphyr::from_str::<Option<Self>>(text);
        parsed
            .map(|node| node.unwrap_or(Self::Null))
            .map_err(|error| error.without_snippet().render_with_formatter(&UserMessageFormatter))
    }

    pub(super) fn get(&self, key: &str) -> Option<&Self> {
        let Self::Map(pairs) = self else { return None };
        pairs.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Tagged(Untagged(node), tag) = Tagged::deserialize(deserializer)?;
        let Some(tag) = tag else { return Ok(node) };
        Ok(match (tag.strip_prefix(CORE_TAGS), node) {
            (Some("js"), Self::Scalar(source)) => Self::Script(source),
            (Some("str" | "int" | "float" | "bool" | "null" | "seq" | "map"), node) => node,
            _ => Self::UnknownTag(tag.replace(CORE_TAGS, "!!")),
        })
    }
}

struct Untagged(Node);

impl<'de> Deserialize<'de> for Untagged {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor).map(Self)
    }
}

struct NodeVisitor;

macro_rules! visit_scalars {
    ($($method:ident($scalar:ty)),+) => {$(
        fn $method<E>(self, value: $scalar) -> Result<Node, E> {
            Ok(Node::Scalar(value.to_string()))
        }
    )+};
}

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a YAML value")
    }

    visit_scalars!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Null)
    }

    fn visit_none<E>(self) -> Result<Node, E> {
        Ok(Node::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut pairs: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| pairs.next_entry().transpose()).collect::<Result<_, _>>().map(Node::Map)
    }
}
