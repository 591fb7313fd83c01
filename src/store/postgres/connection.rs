//! One connection, used from ordinary code, on which nothing waits for ever.
//!
//! The blocking `postgres` crate has no deadlines and panics inside an async runtime, so this drives the async one.

use std::future::Future;
use std::pin::pin;
use std::thread;
use std::time::Duration;

use futures_util::TryStreamExt;
use tokio::runtime::{Builder, Handle, Runtime};
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_postgres::config::{ChannelBinding, SslMode};
use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{Client, Row, Statement};

use super::fault::Fault;
use super::tls::tls;
use crate::config::DatabaseUrl;

/// How long a large read or write may go without a sign of life.
pub(super) const LONG_WAIT: Duration = Duration::from_secs(30);
/// Another member may be able to create functions in `public`.
pub(super) const BEGIN: &str = "begin isolation level read committed; set local search_path = pg_catalog, pg_temp";
/// A pooler does not pass our name on as it connects, but sets it afterwards.
const WHO: &str = "select current_user::text, source = 'client' and setting = $1
                   from pg_catalog.pg_settings where name = 'application_name'";
const FAREWELL: Duration = Duration::from_millis(50);

pub(super) type Parameters<'a> = [(&'a (dyn ToSql + Sync), Type)];

pub(super) struct Connection {
    // The fields are dropped in this order, so the driver finds the client gone and says goodbye.
    client: Client,
    prepared: Option<Statement>,
    driver: Driver,
    quota: Duration,
    /// Behind a pooler each transaction may get another session, so nothing is prepared or set in one.
    is_direct: bool,
    /// As the server knows it. A pooler may want more in the name that logs in.
    pub role: String,
}

struct Driver {
    runtime: Option<Runtime>,
    task: Option<JoinHandle<Result<(), tokio_postgres::Error>>>,
}

impl Driver {
    fn run<T: Send>(&self, work: impl Future<Output = Result<T, Fault>> + Send) -> Result<T, Fault> {
        let runtime = self.runtime.as_ref().ok_or_else(|| Fault::Setup("the connection is closed".into()))?;
        if Handle::try_current().is_err() {
            return runtime.block_on(work);
        }
        // A thread that is in one runtime may not enter another.
        thread::scope(|scope| {
            let worker = thread::Builder::new().spawn_scoped(scope, || runtime.block_on(work));
            let worker = worker.map_err(|error| Fault::Setup(error.to_string()))?;
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        if let Some(task) = self.task.take() {
            let _ = self.run(async { Ok(timeout(FAREWELL, task).await) });
        }
        // A name look-up may still be waiting.
        self.runtime.take().map(Runtime::shutdown_background).unwrap_or_default();
    }
}

async fn within<T>(limit: Duration, work: impl Future<Output = Result<T, tokio_postgres::Error>>) -> Result<T, Fault> {
    timeout(limit, work).await.map_err(|_| Fault::Silent(limit))?.map_err(Fault::Postgres)
}

impl Connection {
    pub(super) fn open(url: &DatabaseUrl) -> Result<Self, Fault> {
        let mut config = tokio_postgres::Config::new();
        config
            .user(&url.role)
            .host(&url.host)
            .port(url.port)
            .dbname(&url.database)
            .application_name(&url.application_name);
        config.ssl_mode(if url.uses_tls { SslMode::Require } else { SslMode::Disable });
        if url.requires_channel_binding {
            config.channel_binding(ChannelBinding::Require);
        }
        if let Some(password) = &url.password {
            config.password(password);
        }
        let tls = tls(url).map_err(Fault::Setup)?;
        let runtime = Builder::new_current_thread().enable_all().build();
        let mut driver =
            Driver { runtime: Some(runtime.map_err(|error| Fault::Setup(error.to_string()))?), task: None };
        let (client, task, role, is_direct) = driver.run(within(url.quota, async {
            let (client, connection) = config.connect(tls).await?;
            let task = tokio::spawn(connection);
            let who = client.query_typed_one(WHO, &[(&url.application_name, Type::TEXT)]).await?;
            let (role, is_direct) = (who.try_get(0)?, who.try_get(1)?);
            if is_direct {
                // Or a session that we have given up on would go on waiting for a locked table.
                let patience = url.quota.as_millis() * 9 / 10;
                client
                    .batch_execute(&format!("set search_path = pg_catalog, pg_temp; set lock_timeout = {patience}"))
                    .await?;
            }
            Ok((client, task, role, is_direct))
        }))?;
        driver.task = Some(task);
        Ok(Self { client, prepared: None, driver, quota: url.quota, is_direct, role })
    }

    /// Asks the one question that is asked before every use, in one round trip once it is prepared.
    pub(super) fn poll(&mut self, sql: &str) -> Result<Vec<Row>, Fault> {
        let statement = match self.prepared.clone() {
            Some(statement) => statement,
            None if !self.is_direct => return self.query(sql, &[]),
            None => self.prepared.insert(self.driver.run(within(self.quota, self.client.prepare(sql)))?).clone(),
        };
        self.driver.run(within(self.quota, self.client.query(&statement, &[])))
    }

    pub(super) fn query(&self, sql: &str, parameters: &Parameters<'_>) -> Result<Vec<Row>, Fault> {
        self.driver.run(within(self.quota, self.client.query_typed(sql, parameters)))
    }

    /// Returns how many rows it changed or locked. It may take `longer` than a small question.
    pub(super) fn execute(&self, sql: &str, parameters: &Parameters<'_>, longer: Duration) -> Result<u64, Fault> {
        self.driver.run(within(self.quota.saturating_add(longer), self.client.execute_typed(sql, parameters)))
    }

    pub(super) fn batch(&self, sql: &str, longer: Duration) -> Result<(), Fault> {
        self.driver.run(within(self.quota.saturating_add(longer), self.client.batch_execute(sql)))
    }

    /// Hands over each row as it arrives, so that a large answer is never held twice.
    pub(super) fn stream(
        &self,
        sql: &str,
        parameters: &Parameters<'_>,
        mut each: impl FnMut(&Row) -> Result<(), tokio_postgres::Error> + Send,
    ) -> Result<(), Fault> {
        self.driver.run(async {
            let mut rows =
                pin!(within(self.quota, self.client.query_typed_raw(sql, parameters.iter().cloned())).await?);
            while let Some(row) = within(LONG_WAIT, rows.try_next()).await? {
                each(&row)?;
            }
            Ok(())
        })
    }
}
