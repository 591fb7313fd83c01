//! The store under each `World`: here, a team's rows. A superuser reads and edits them as if they were the file.

use std::io::{Read, Write};
use std::process::Child;

use governed_memory::Config;
use governed_memory::database::Access;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::server::COMMON;
use crate::team::Team;

pub struct Backing {
    role: String,
}

#[derive(Deserialize)]
struct Document<'a> {
    projects: Vec<Value>,
    #[serde(borrow)]
    records: Vec<&'a RawValue>,
    #[serde(borrow)]
    history: Vec<&'a RawValue>,
}

pub struct Session(Child);

impl Drop for Session {
    fn drop(&mut self) {
        self.0.wait().unwrap();
    }
}

impl Backing {
    pub fn new(config: &mut Config) -> Self {
        let url =
            config.database_url.get_or_insert_with(|| Team::new().admit("one", Access::Approver).parse().unwrap());
        Self { role: url.role().to_owned() }
    }

    fn team(&self) -> &str {
        self.role.split('_').next().unwrap()
    }

    pub fn read(&self) -> String {
        let team = self.team();
        let lines = |table| {
            format!(
                "(select coalesce(string_agg(line::text, E',\\n' order by position) || E'\\n', '') from govmem.{table} where team = '{team}')"
            )
        };
        let [projects, records, events] = ["projects", "records", "events"].map(lines);
        COMMON.sql(&format!(
            r#"select concat(E'{{"projects":[\n', {projects}, E'],\n"records":[\n', {records}, E'],\n"history":[\n', {events}, ']}}')"#
        ))
    }

    /// Keeps other writers out until it is dropped.
    pub fn lock(&self) -> Session {
        let mut session = COMMON.session("admin");
        let lock = format!("begin; select name from govmem.teams where name = '{}' for update;\n", self.team());
        session.stdin.as_mut().unwrap().write_all(lock.as_bytes()).unwrap();
        session.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        Session(session)
    }

    /// A record that is edited or added becomes the member's own row, since only those may be of any scope.
    pub fn write(&self, content: &[u8]) {
        let Document { projects, records, history } = serde_json::from_slice(content).unwrap();
        let texts = |lines: Vec<&RawValue>| lines.iter().map(|line| line.get().to_owned()).collect::<Vec<_>>();
        let (team, role) = (self.team(), &self.role);
        let sql = [
            self.replace("projects", &projects.iter().map(Value::to_string).collect::<Vec<_>>(), "version", "0"),
            self.replace("records", &texts(records), "holder", &format!("'{role}'")),
            self.replace("events", &texts(history), "holder", &format!("'{role}'")),
        ];
        COMMON.sql(&format!(
            "begin; {}
             create temporary table ids as select distinct on (2) position, govmem.field(line, 'id') as id
                from govmem.records where team = '{team}' order by 2, 1;
             update govmem.records set id = null, holder = '{role}'
                where team = '{team}' and id is not null and (position, id) not in (select * from ids where id is not null);
             update govmem.records r set id = ids.id from ids where r.position = ids.position and r.id is distinct from ids.id;
             commit",
            sql.concat()
        ));
    }

    /// Makes the team's rows have these lines, and sets `column` in those that it touches.
    fn replace(&self, table: &str, lines: &[String], column: &str, value: &str) -> String {
        let (team, lines) = (self.team(), json!(lines));
        format!(
            "create temporary table new as
                select * from json_array_elements_text($lines${lines}$lines$) with ordinality as new (line, number);
             create temporary table old as
                select position, row_number() over (order by position) as number from govmem.{table} where team = '{team}';
             update govmem.{table} t set {column} = {value}, line = new.line::json from new join old using (number)
                where t.position = old.position and t.line::text <> new.line;
             insert into govmem.{table} (team, {column}, line) select '{team}', {value}, line::json from new
                where number > (select count(*) from old) order by number;
             delete from govmem.{table} where position in (select position from old where number > (select count(*) from new));
             drop table new, old;"
        )
    }
}
