//! Takes a request's named parameters one by one, so that each error names its parameter.

use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::Fault;
use crate::record::ParseError;
use crate::registry::Place;
use crate::selection::{Recipient, Request};

pub(super) struct Params(Map<String, Value>);

impl Params {
    pub(super) fn new(params: Value) -> Result<Self, Fault> {
        match params {
            Value::Null => Ok(Self(Map::new())),
            Value::Object(named) => Ok(Self(named)),
            _ => Err(Fault::InvalidParams("`params` must be an object".into())),
        }
    }

    pub(super) fn optional<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>, Fault> {
        // serde's own message would repeat the value, which may be a secret.
        let wrong_type = |_| Fault::InvalidParams(format!("`{name}` has the wrong type"));
        serde_json::from_value(self.0.remove(name).unwrap_or_default()).map_err(wrong_type)
    }

    pub(super) fn required<T: DeserializeOwned>(&mut self, name: &str) -> Result<T, Fault> {
        self.optional(name)?.ok_or_else(|| Fault::InvalidParams(format!("`{name}` is missing")))
    }

    pub(super) fn parsed<T: FromStr<Err = ParseError>>(&mut self, name: &str) -> Result<Option<T>, Fault> {
        let parsed = self.optional::<String>(name)?.map(|text| text.parse()).transpose();
        parsed.map_err(|error| Fault::InvalidParams(format!("`{name}`: {error}")))
    }

    pub(super) fn parsed_list<T: FromStr<Err = ParseError>>(&mut self, name: &str) -> Result<Vec<T>, Fault> {
        let parsed: Result<_, _> =
            self.optional::<Vec<String>>(name)?.iter().flatten().map(|text| text.parse()).collect();
        parsed.map_err(|error| Fault::InvalidParams(format!("`{name}`: {error}")))
    }

    /// Reads `cwd` or `project`.
    pub(super) fn place(&mut self) -> Result<Option<Place>, Fault> {
        match (self.optional::<String>("cwd")?, self.optional::<String>("project")?) {
            (Some(_), Some(_)) => Err(Fault::InvalidParams("give `cwd` or `project`, not both".into())),
            (folder, name) => Ok(folder.map(Place::folder).or(name.map(|name| Place::named(&name)))),
        }
    }

    /// Reads `prompt` or `pinned`, or else `failure`, with `files`, `command` and `budget`.
    pub(super) fn request(&mut self) -> Result<Option<Request>, Fault> {
        let failure = self.optional::<String>("failure")?;
        let mut request = match (self.optional::<String>("prompt")?, self.optional("pinned")?.unwrap_or(false)) {
            (None, false) if failure.is_some() => Request::after_failure(&failure.unwrap_or_default()),
            _ if failure.is_some() => {
                return Err(Fault::InvalidParams("give `failure` in place of `prompt` and `pinned`".into()));
            }
            (Some(_), true) => {
                return Err(Fault::InvalidParams("give `prompt` or `pinned`, not both".into()));
            }
            (Some(prompt), false) => Request::new(&prompt),
            (None, true) => Request::pinned(),
            (None, false) => return Ok(None),
        };
        if let Some(line) = self.optional::<String>("command")? {
            request = request.running(&line);
        }
        request.recipient = self.recipient()?;
        let files: Vec<String> = self.optional("files")?.unwrap_or_default();
        let request = files.into_iter().fold(request, Request::touching);
        Ok(Some(match self.optional("budget")? {
            Some(tokens) => request.budget(tokens),
            None => request,
        }))
    }

    /// Reads `session` and `host`.
    pub(super) fn recipient(&mut self) -> Result<Option<Recipient>, Fault> {
        let host = self.optional("host")?.unwrap_or_else(|| "serve".to_owned());
        Ok(self.optional("session")?.map(|session| Recipient { host, session }))
    }

    /// Refuses what was not taken, before anything is done: a mistyped `digest` must not be passed over.
    pub(super) fn finish(self) -> Result<(), Fault> {
        self.0
            .keys()
            .next()
            .map_or(Ok(()), |name| Err(Fault::InvalidParams(format!("`{name}` is not a parameter of this method"))))
    }
}
