//! The methods, by the handle that each needs.

use serde_json::{Value, json};

use super::overview::overview;
use super::params::Params;
use super::remember::remember;
use super::{Dispatcher, Fault, Handle, conversation, learning};
use crate::programs::Programs;
use crate::record::{Actor, Candidate, Digest, Problem, Role, Status, Timestamp};
use crate::registry::{Consent, Host, Promotion, Reader, Renewal, Viewer};

const HOST_METHODS: [&str; 11] =
    ["capture", "promote", "renew", "reject", "revoke", "erase", "list", "show", "log", "conflicts", "verify"];

type Answer = Result<Value, Fault>;

pub(super) fn call(dispatcher: &Dispatcher, method: &str, params: Value) -> Answer {
    let mut params = Params::new(params)?;
    let place = params.place()?;
    match &dispatcher.handle {
        Handle::Reader(reader) => {
            call_reader(dispatcher, &place.map_or_else(|| reader.clone(), |place| reader.at(place)), method, params)
        }
        Handle::Viewer(viewer) => {
            call_viewer(dispatcher, &place.map_or_else(|| viewer.clone(), |place| viewer.at(place)), method, params)
        }
        Handle::Host(host) => {
            call_host(dispatcher, &place.map_or_else(|| host.clone(), |place| host.at(place)), method, params)
        }
    }
}

fn call_viewer(dispatcher: &Dispatcher, viewer: &Viewer, method: &str, params: Params) -> Answer {
    match method {
        "overview" => overview(dispatcher, viewer, params),
        _ => call_reader(dispatcher, &viewer.reader(), method, params),
    }
}

fn call_reader(dispatcher: &Dispatcher, reader: &Reader, method: &str, mut params: Params) -> Answer {
    match method {
        "recall" => {
            let request = params.request()?.ok_or_else(|| Fault::InvalidParams("`prompt` is missing".into()))?;
            params.finish()?;
            Ok(json!(reader.recall(request)?))
        }
        "update" => conversation::update(reader, params),
        "beforeCommand" => conversation::before_command(reader, params),
        "remember" => remember(dispatcher, reader, params),
        "learn" => learning::learn(dispatcher, reader, params),
        "suggest" => learning::suggest(dispatcher, reader, params),
        "why" => {
            let (id, request) = (params.required::<String>("id")?, params.request()?);
            params.finish()?;
            Ok(json!(reader.why(&id, request)?))
        }
        "propose" => {
            let candidate = Candidate::from_partial_json(&params.required::<Value>("candidate")?.to_string());
            let agent = params.optional("actor")?.unwrap_or_else(|| "model".to_owned());
            params.finish()?;
            Ok(json!(reader.propose(candidate, &agent)?))
        }
        "status" => {
            params.finish()?;
            Ok(json!(reader.summary()?))
        }
        "overview" => Err(Fault::NoSuchMethod("`overview` needs `govmem serve --viewer`".into())),
        _ if HOST_METHODS.contains(&method) => {
            Err(Fault::NoSuchMethod(format!("`{method}` needs `govmem serve --host-key`")))
        }
        _ => Err(Fault::NoSuchMethod(format!("there is no method `{method}`"))),
    }
}

fn call_host(dispatcher: &Dispatcher, host: &Host, method: &str, mut params: Params) -> Answer {
    let registry = host.registry();
    match method {
        "capture" => {
            let read = if params.optional("partial")? == Some(true) { read_partial } else { Candidate::from_json };
            let candidate = read(&params.required::<Value>("candidate")?.to_string());
            let actor: String = params.required("actor")?;
            params.finish()?;
            Ok(json!(host.capture(candidate, &actor)?))
        }
        "promote" => promote(host, params),
        "renew" => renew(host, params),
        "reject" | "revoke" | "erase" => withdraw(host, method, params),
        "list" => {
            let (status, as_of) = (params.parsed::<Status>("status")?, params.parsed::<Timestamp>("asOf")?);
            params.finish()?;
            let mut memories = as_of.map_or_else(|| registry.list(), |time| registry.list_as_of(time))?;
            memories.retain(|memory| status.is_none_or(|status| memory.status == status));
            Ok(json!({ "memories": memories }))
        }
        "show" => {
            let id: String = params.required("id")?;
            params.finish()?;
            Ok(json!(registry.show(&id)?))
        }
        "log" => {
            let id: Option<String> = params.optional("id")?;
            params.finish()?;
            Ok(json!({ "events": id.map_or_else(|| Ok(registry.history()?), |id| registry.history_of(&id))? }))
        }
        "conflicts" => {
            params.finish()?;
            Ok(json!({ "conflicts": registry.conflicts()? }))
        }
        "verify" => {
            let actor: String = params.optional("actor")?.unwrap_or_else(|| "host".into());
            params.finish()?;
            Ok(json!(registry.verify(&Programs::none(), &Actor::new(Role::Plugin, &actor))?))
        }
        _ => call_viewer(dispatcher, &registry.viewer(), method, params),
    }
}

/// Where any field may be left out, a mistyped one would be lost without a word.
fn read_partial(json: &str) -> Candidate {
    let mut candidate = Candidate::from_partial_json(json);
    let unknown = std::mem::take(&mut candidate.0.ignored);
    candidate.0.unreadable.extend(unknown.iter().map(|name| Problem::new(name, "is not a field of a candidate")));
    candidate
}

/// The parameters that promoting and renewing share.
struct Signing {
    id: String,
    consent: Consent,
    digest: Option<Digest>,
    actor: String,
}

impl Signing {
    fn take(params: &mut Params) -> Result<Self, Fault> {
        let consent = if params.optional("approved")? == Some(true) { Consent::Given } else { Consent::Withheld };
        Ok(Self {
            id: params.required("id")?,
            consent,
            digest: params.parsed("digest")?,
            actor: params.required("actor")?,
        })
    }

    fn required_digest(&self) -> Result<Digest, Fault> {
        self.digest.ok_or_else(|| Fault::InvalidParams("`digest` is missing".into()))
    }
}

fn promote(host: &Host, mut params: Params) -> Answer {
    let signing = Signing::take(&mut params)?;
    let superseded: Vec<String> = params.optional("supersede")?.unwrap_or_default();
    params.finish()?;
    if signing.digest.is_none() && superseded.is_empty() {
        return Ok(json!(host.promote(&signing.id, signing.consent, &signing.actor)?));
    }
    let mut promotion = Promotion::new(&signing.id, signing.required_digest()?, signing.consent);
    for old in &superseded {
        promotion = promotion.supersede(old);
    }
    Ok(json!(host.promote_shown(promotion, &signing.actor)?))
}

fn renew(host: &Host, mut params: Params) -> Answer {
    let signing = Signing::take(&mut params)?;
    let mut renewal = Renewal::new(&signing.id, signing.required_digest()?, signing.consent);
    if let Some(time) = params.parsed::<Timestamp>("reviewBy")? {
        renewal = renewal.review_by(time);
    }
    if let Some(time) = params.parsed::<Timestamp>("expiresAt")? {
        renewal = renewal.expires_at(time);
    }
    params.finish()?;
    Ok(json!(host.renew(renewal, &signing.actor)?))
}

fn withdraw(host: &Host, method: &str, mut params: Params) -> Answer {
    let (id, actor): (String, String) = (params.required("id")?, params.required("actor")?);
    let reason: String = params.optional("reason")?.unwrap_or_default();
    params.finish()?;
    let plugin = Actor::new(Role::Plugin, &actor);
    Ok(json!(match method {
        "reject" => host.registry().reject(&id, &reason, &plugin)?,
        "revoke" => host.revoke(&id, &reason, &actor)?,
        _ => host.registry().erase(&id, &reason, &plugin)?,
    }))
}
