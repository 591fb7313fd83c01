//! Finds the items in JSON or JSON Lines, and the line on which each starts.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::other_tools::{Items, TEXT_KEYS, spelled};
use super::{MAX_ITEMS, Source, too_many_items};
use crate::record::quoted;

/// Whatever these hold is meant as memories, and is refused if it is not.
const LIST_KEYS: [&str; 8] =
    ["memories", "records", "candidates", "results", "entities", "relations", "notes", "rules"];
const MAX_DEPTH: usize = 6;
/// An item is parsed whole, which takes up to 40 times its size.
pub(super) const MAX_ITEM_MIB: usize = 4;
/// What mem0's `get_all` returns unless it is asked for more.
const MEM0_PAGE: usize = 20;

/// Markdown may open with a link, so a bracket alone does not make JSON.
pub(super) fn is_meant(text: &str) -> bool {
    let start = text.trim_start();
    let opens = |bracket: char, next: &str| {
        start.strip_prefix(bracket).is_some_and(|rest| rest.trim_start().starts_with(|first| next.contains(first)))
    };
    opens('{', "\"}") || opens('[', "{\"]0")
}

pub(super) fn read(text: &str, source: &mut Source) -> Result<(), String> {
    let documents = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>().take(MAX_ITEMS + 1);
    let mut pieces: Vec<Piece<'_>> = match documents.collect::<Result<Vec<_>, _>>() {
        Ok(documents) => items_in(&documents, source)?,
        // Only in JSON Lines can we tell where a broken item ends and the next begins.
        Err(_) if is_json_lines(text) => {
            text.lines().filter(|line| !line.trim().is_empty()).take(MAX_ITEMS + 1).map(|line| (line, None)).collect()
        }
        Err(error) => return Err(format!("is neither JSON nor JSON Lines: {error}")),
    };
    if pieces.len() > MAX_ITEMS {
        return Err(too_many_items());
    }
    if pieces.iter().any(|(piece, _)| piece.len() > MAX_ITEM_MIB << 20) {
        return Err(format!("has an item that is over the limit of {MAX_ITEM_MIB} MiB"));
    }

    // Each piece is a slice of `text`.
    pieces.sort_by_key(|(piece, _)| piece.as_ptr());
    let (mut line, mut counted, mut items) = (1, 0, Items::default());
    for (piece, owner) in pieces {
        let start = piece.as_ptr().addr() - text.as_ptr().addr();
        line += text[counted..start].matches('\n').count();
        counted = start;
        items.owner = owner;
        items.take(piece, line..=line + piece.matches('\n').count(), source);
    }
    items.finish(source);
    Ok(())
}

/// An item, and the name that it is filed under, such as a person's.
type Piece<'a> = (&'a str, Option<Rc<str>>);

/// Returns the items of lists, or of whatever wraps them. A document without any is one item.
fn items_in<'a>(documents: &[&'a RawValue], source: &mut Source) -> Result<Vec<Piece<'a>>, String> {
    let mut search = Search::default();
    for document in documents {
        let (before, fields) = (search.items.len() + search.lists, fields_of(document)?);
        match elements_of(document)? {
            Some(elements) => search.take(&elements, None)?,
            None if is_an_item(&fields) => {}
            None => search.open(document, None, MAX_DEPTH)?,
        }
        if search.items.len() + search.lists == before {
            search.items.push((document.get(), None));
        }
        let has_next = fields.get("next").is_some_and(|next| next.get() != "null");
        let listed = fields.get("results").map(|results| elements_of(results)).transpose()?.flatten();
        if listed.is_some_and(|listed| has_next || listed.len() == MEM0_PAGE) {
            source.warnings.push("seems to be only the first page of a mem0 export; ask `get_all` for the rest".into());
        }
    }
    search.passed_over.sort();
    search.passed_over.dedup();
    let said = |name: &String| {
        format!("has the list {}, which holds no memories that are known, and was left out", quoted(name))
    };
    source.warnings.extend(search.passed_over.iter().take(12).map(said));
    Ok(search.items)
}

#[derive(Default)]
struct Search<'a> {
    items: Vec<Piece<'a>>,
    lists: usize,
    passed_over: Vec<String>,
}

impl<'a> Search<'a> {
    fn take(&mut self, elements: &[&'a RawValue], owner: Option<&Rc<str>>) -> Result<(), String> {
        self.lists += 1;
        self.items.extend(elements.iter().map(|element| (element.get(), owner.cloned())));
        if self.items.len() > MAX_ITEMS { Err(too_many_items()) } else { Ok(()) }
    }

    fn open(&mut self, envelope: &'a RawValue, owner: Option<&Rc<str>>, depth: usize) -> Result<(), String> {
        if depth == 0 || !envelope.get().starts_with('{') {
            return Ok(());
        }
        let (fields, start) = (fields_of(envelope)?, self.items.len());
        let named =
            ["userid", "user"].iter().find_map(|key| serde_json::from_str::<String>(fields.get(*key)?.get()).ok());
        let named = named.map(Rc::from);
        for (name, value) in members_of(envelope)? {
            let (before, is_known) = (self.items.len(), LIST_KEYS.contains(&&*spelled(&name)));
            let inner = Some(Rc::from(&*name)).filter(|_| !is_known);
            let (owner, inner) = (named.as_ref().or(owner), named.as_ref().or(inner.as_ref()).or(owner));
            match elements_of(value)? {
                Some(elements) if is_known => self.take(&elements, owner)?,
                Some(elements) => {
                    elements.iter().try_for_each(|element| self.look_in(element, inner, inner, depth))?;
                    self.passed_over.extend((!elements.is_empty() && self.items.len() == before).then_some(name));
                }
                // The name of a single item is its id.
                None => self.look_in(value, owner, inner, depth)?,
            }
        }
        if self.items.len() > start
            && fields.get("privacy").is_some_and(|value| value.get().eq_ignore_ascii_case("\"private\""))
        {
            return Err("has `privacy` outside its items; give it on each of them".into());
        }
        Ok(())
    }

    fn look_in(
        &mut self,
        value: &'a RawValue,
        owner: Option<&Rc<str>>,
        inner: Option<&Rc<str>>,
        depth: usize,
    ) -> Result<(), String> {
        let fields = fields_of(value)?;
        match is_an_item(&fields) && TEXT_KEYS.iter().any(|key| fields.contains_key(*key)) {
            // A registry files its records by status or by scope, which they state themselves.
            true => self.take(&[value], owner.filter(|_| !fields.contains_key("canonicalkey"))),
            false => self.open(value, inner, depth - 1),
        }
    }
}

/// By their names as [`spelled`].
type Fields<'a> = BTreeMap<String, &'a RawValue>;

fn is_an_item(fields: &Fields<'_>) -> bool {
    let is_a = |key: &&str, opening: char| fields.get(*key).is_some_and(|value| value.get().starts_with(opening));
    let has_its_own = fields.contains_key("text") || TEXT_KEYS.iter().chain(&["type"]).any(|key| is_a(key, '"'));
    has_its_own && !LIST_KEYS.iter().any(|key| is_a(key, '['))
}

fn fields_of(value: &RawValue) -> Result<Fields<'_>, String> {
    let members = if value.get().starts_with('{') { members_of(value)? } else { Vec::new() };
    Ok(members.into_iter().map(|(name, value)| (spelled(&name), value)).collect())
}

fn elements_of(value: &RawValue) -> Result<Option<Vec<&RawValue>>, String> {
    let members = value.get().starts_with('[').then(|| members_of(value)).transpose()?;
    Ok(members.map(|members| members.into_iter().map(|(_, element)| element).collect()))
}

/// Stops keeping them at the limit, so that millions of tiny ones take no memory.
fn members_of(value: &RawValue) -> Result<Vec<(String, &RawValue)>, String> {
    struct Members;

    impl<'a> Visitor<'a> for Members {
        type Value = Vec<(String, &'a RawValue)>;

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("a list or an object")
        }

        fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            let elements = std::iter::from_fn(|| list.next_element().transpose()).take(MAX_ITEMS + 1);
            let members = elements.map(|element| Ok((String::new(), element?))).collect();
            IgnoredAny.visit_seq(list).and(members)
        }

        fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
            let fields = std::iter::from_fn(|| object.next_entry::<String, _>().transpose()).take(MAX_ITEMS + 1);
            let members = fields.collect();
            IgnoredAny.visit_map(object).and(members)
        }
    }

    let members = serde_json::Deserializer::from_str(value.get()).deserialize_any(Members);
    let members = members.map_err(|error| format!("is not JSON: {error}"))?;
    if members.len() > MAX_ITEMS { Err(too_many_items()) } else { Ok(members) }
}

fn is_json_lines(text: &str) -> bool {
    let is_one_list = text.trim_start().starts_with('[');
    !is_one_list && text.lines().any(|line| line.starts_with('{') && serde_json::from_str::<&RawValue>(line).is_ok())
}
