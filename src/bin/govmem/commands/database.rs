//! `govmem db` and `govmem team`.

use std::path::Path;

use governed_memory::Scope;
use governed_memory::database::{Access, Database, Member, Migrated, OnDifference};
use governed_memory::dispatch::Failure;
use serde_json::json;

use super::{Context, Outcome};
use crate::args::{Db, Team};
use crate::output::page::{FAINT, STRONG, count, plain, span};
use crate::output::report::Report;

fn database(context: &Context) -> Result<Database, Failure> {
    let unset = || {
        Failure::usage("the config has no `databaseUrl`")
            .with_hint("add `databaseUrl: postgres://ROLE:PASSWORD@HOST/DATABASE` to it; docs/teams.md has the steps")
    };
    context.registry.config().database_url.clone().map(Database::new).ok_or_else(unset)
}

pub fn db(context: &Context, action: Db) -> Outcome {
    let (config, database) = (context.registry.config(), database(context)?);
    match action {
        Db::Init { team } => {
            let created = database.init(team.as_deref().or(config.team.as_deref()))?;
            let mut report = members(&database)?;
            report.json["created"] = json!(created);
            report.note(if created { "made the schema" } else { "the schema was there already, and is as it was" });
            if created && config.registry_path.is_file() {
                report.hint("`govmem db migrate` copies your file registry in");
            }
            if !config.scopes.contains(&Scope::Team) {
                report.hint("add `team` to `scope` in the config, so that team memories are served");
            }
            Ok(report)
        }
        Db::Migrate { to: Some(file), .. } => {
            let mut report = copied(&context.registry.migrate_to(&file)?, "to", &file);
            report.hint(
                "to use it, put it at `registryPath`, and take `databaseUrl` and the scope `team` out of the config",
            );
            Ok(report)
        }
        Db::Migrate { from, to: None, keep_database } => {
            let choice = if keep_database { OnDifference::KeepDatabase } else { OnDifference::Refuse };
            migrate_from(context, from.as_ref().unwrap_or(&config.registry_path), choice)
        }
    }
}

fn migrate_from(context: &Context, file: &Path, choice: OnDifference) -> Outcome {
    context.confirm("Copy all of that registry into the database?", |page| {
        page.line("The team will see the name of every project in it, and each `project` memory that is not private.");
    })?;
    let migrated = context.registry.migrate_from(file, choice)?;
    let mut report = copied(&migrated, "from", file);
    if !migrated.kept.is_empty() {
        report.warn(format!("not copied, since the database has them otherwise: {}", migrated.kept.join(" ")));
    }
    report.note("the file is left as it is, and no later revocation or erasure reaches it");
    Ok(report)
}

fn copied(migrated: &Migrated, direction: &str, file: &Path) -> Report {
    let mut report = Report::new(json!(migrated));
    report.page.line(format!(
        "copied {}, {} and {} {direction} {}",
        count(migrated.projects, "project"),
        count(migrated.records, "record"),
        count(migrated.events, "event"),
        file.display()
    ));
    report
}

pub fn team(context: &Context, action: Team) -> Outcome {
    let database = database(context)?;
    let chosen = |team: Option<String>| team.or_else(|| context.registry.config().team.clone());
    let hint = match action {
        Team::List => None,
        Team::Create { name } => {
            database.create_team(&name)?;
            Some(format!(
                "`{name}` is listed once it has members: add them with `govmem team add ROLE --as ACCESS --team {name}`"
            ))
        }
        Team::Add { role, access, team } => {
            context.confirm(&format!("Give `{role}` the access `{access}`?"), |_| {})?;
            database.add_member(&role, access, chosen(team).as_deref())?;
            (access == Access::Approver)
                .then(|| "their approvals count for each member who trusts their key: `govmem trust add FILE`".into())
        }
        Team::Remove { role, team } => {
            database.remove_member(&role, chosen(team).as_deref())?;
            Some("what they approved is served until each member runs `govmem trust remove NAME`".into())
        }
    };
    let mut report = members(&database)?;
    if let Some(hint) = hint {
        report.hint(hint);
    }
    Ok(report)
}

fn members(database: &Database) -> Outcome {
    let members = database.members()?;
    let mut report = Report::new(json!({ "members": members }));
    let row = |member: &Member| {
        let remark = member.unrestricted.then(|| span(FAINT, "row-level security does not limit this role"));
        [span(FAINT, &member.team), span(STRONG, &member.role), plain(member.access)]
            .into_iter()
            .chain(remark)
            .collect()
    };
    report.page.fields(&members.iter().map(row).collect::<Vec<_>>());
    Ok(report)
}
