//! One connection, used from ordinary code, on which nothing waits for ever.
//!
//! The blocking `postgres` crate has no deadlines and panics inside an async runtime, so this drives the async one.

use std::future::Future;
use std::pin::pin;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use futures_util::TryStreamExt;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use tokio::runtime::{Builder, Handle, Runtime};
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_postgres::config::{ChannelBinding, SslMode};
use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{Client, Row, Statement};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::fault::Fault;
use crate::config::DatabaseUrl;

/// How long a large read or write may go without a sign of life.
pub(super) const LONG_WAIT: Duration = Duration::from_secs(30);
const FAREWELL: Duration = Duration::from_millis(50);

pub(super) type Parameters<'a> = [(&'a (dyn ToSql + Sync), Type)];

pub(super) struct Connection {
    // The fields are dropped in this order, so the driver finds the client gone and says goodbye.
    client: Client,
    prepared: Option<Statement>,
    driver: Driver,
    quota: Duration,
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
        config.user(&url.role).host(&url.host).port(url.port).dbname(&url.database).application_name("govmem");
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
        let (client, task) = driver.run(within(url.quota, async {
            let (client, connection) = config.connect(tls).await?;
            let task = tokio::spawn(connection);
            // Another member may be able to create functions in `public`.
            client.batch_execute("set search_path = pg_catalog, pg_temp").await?;
            Ok((client, task))
        }))?;
        driver.task = Some(task);
        Ok(Self { client, prepared: None, driver, quota: url.quota })
    }

    /// Asks the one question that is asked before every use, in one round trip once it is prepared.
    pub(super) fn poll(&mut self, sql: &str) -> Result<Vec<Row>, Fault> {
        let statement = match self.prepared.clone() {
            Some(statement) => statement,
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
            let mut rows = pin!(within(LONG_WAIT, self.client.query_typed_raw(sql, parameters.iter().cloned())).await?);
            while let Some(row) = within(LONG_WAIT, rows.try_next()).await? {
                each(&row)?;
            }
            Ok(())
        })
    }
}

fn tls(url: &DatabaseUrl) -> Result<MakeRustlsConnect, String> {
    let mut roots = rustls::RootCertStore::empty();
    match &url.root_certificates {
        _ if !url.uses_tls => {}
        None => _ = roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs),
        Some(path) => {
            let read = CertificateDer::pem_file_iter(path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
            roots
                .add_parsable_certificates(read.map_err(|error| format!("cannot read `{}`: {error}", path.display()))?);
            if roots.is_empty() {
                return Err(format!("`{}` holds no certificate", path.display()));
            }
        }
    }
    let builder = rustls::ClientConfig::builder_with_provider(Arc::new(rustls::crypto::aws_lc_rs::default_provider()));
    let builder = builder.with_safe_default_protocol_versions().map_err(|error| error.to_string())?;
    Ok(MakeRustlsConnect::new(builder.with_root_certificates(roots).with_no_client_auth()))
}
