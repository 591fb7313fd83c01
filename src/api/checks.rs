//! What comes of holding a memory's evidence against the files.
//!
//! Recall checks what it is about to serve. [`Registry::verify`](crate::Registry::verify) checks every promoted memory.
//!
//! ```
//! use governed_memory::checks::Outcome;
//! use governed_memory::{Actor, Candidate, Config, Consent, Evidence, Host, Place, Programs};
//!
//! # let (home, project) = (tempfile::tempdir()?, tempfile::tempdir()?);
//! # let (path, project) = (home.path().join("memory.json"), project.path());
//! let host = Host::open(Config::new(path), Place::folder(project))?;
//! std::fs::write(project.join("app.toml"), "port = 8080\n")?;
//! let cited = Candidate::new("The server listens on port 8080").evidence(Evidence::file("app.toml", "1"));
//! host.promote(&host.capture(cited, "setup")?.id, Consent::Given, "setup")?;
//!
//! std::fs::write(project.join("app.toml"), "port = 9090\n")?;
//! let verification = host.registry().verify(&Programs::none(), &Actor::user("reviewer"))?;
//! assert_eq!(verification.count(Outcome::Violated), 1);
//! assert!(host.recall("which port?")?.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use crate::evidence::{Basis, Check};
pub use crate::record::Outcome;
pub use crate::registry::{Repair, Verification, Verified};
