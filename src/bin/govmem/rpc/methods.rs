//! The methods. A server without `--host-key` holds only a `Reader`, so it has nothing to promote with.

use governed_memory::{Actor, Candidate, Consent, Digest, Host, Promotion, Reader, Renewal, Role, Status, Timestamp};
use serde_json::{Value, json};

use super::Fault;
use super::params::Params;

const HOST_METHODS: [&str; 10] =
    ["capture", "promote", "renew", "reject", "revoke", "erase", "list", "show", "log", "conflicts"];

type Answer = Result<Value, Fault>;

pub enum Server {
    Keyless(Reader),
    Host(Host),
}

impl Server {
    pub fn call(&self, method: &str, params: Value) -> Answer {
        let mut params = Params::new(params)?;
        let place = params.place()?;
        match self {
            Self::Keyless(reader) => {
                call_reader(&place.map_or_else(|| reader.clone(), |place| reader.at(place)), method, params)
            }
            Self::Host(host) => call_host(&place.map_or_else(|| host.clone(), |place| host.at(place)), method, params),
        }
    }
}

fn call_reader(reader: &Reader, method: &str, mut params: Params) -> Answer {
    match method {
        "recall" => {
            let request = params.request()?.ok_or_else(|| Fault::InvalidParams("`prompt` is missing".into()))?;
            params.finish()?;
            Ok(json!(reader.recall(request)?))
        }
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
        _ if HOST_METHODS.contains(&method) => {
            Err(Fault::NoSuchMethod(format!("`{method}` needs `govmem serve --host-key`")))
        }
        _ => Err(Fault::NoSuchMethod(format!("there is no method `{method}`"))),
    }
}

fn call_host(host: &Host, method: &str, mut params: Params) -> Answer {
    let registry = host.registry();
    match method {
        "capture" => {
            let candidate = Candidate::from_json(&params.required::<Value>("candidate")?.to_string());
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
        _ => call_reader(&host.reader(), method, params),
    }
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
    let promotion = Promotion::new(&signing.id, signing.required_digest()?, signing.consent);
    Ok(json!(
        host.promote_shown(
            superseded.iter().map(String::as_str).fold(promotion, Promotion::supersede),
            &signing.actor
        )?
    ))
}

fn renew(host: &Host, mut params: Params) -> Answer {
    let signing = Signing::take(&mut params)?;
    let mut renewal = Renewal::new(&signing.id, signing.required_digest()?, signing.consent);
    renewal = params.parsed::<Timestamp>("reviewBy")?.into_iter().fold(renewal, Renewal::review_by);
    renewal = params.parsed::<Timestamp>("expiresAt")?.into_iter().fold(renewal, Renewal::expires_at);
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
