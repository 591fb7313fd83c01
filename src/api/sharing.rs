//! Approvals that travel through git, in the folder `.agents/memory/`.
//!
//! [`Registry::share`](crate::Registry::share) writes the folder. On another clone,
//! [`Registry::join`](crate::Registry::join) binds it to the shared project, and
//! [`Registry::sync`](crate::Registry::sync) takes in what a key that is trusted there has signed.
//!
//! ```
//! # use governed_memory::keys::{Protection, Signer};
//! # use governed_memory::{Actor, Candidate, Config, Consent, Place, Promotion, Registry};
//! # let (home, clone) = (tempfile::tempdir()?, tempfile::tempdir()?);
//! # let open = |name: &str| -> Result<_, governed_memory::Error> {
//! #     let config = Config::new(home.path().join(name));
//! #     let key = Signer::generate(&config.signing_key_path(), Protection::Unattended)?;
//! #     let registry = Registry::open(config, Place::folder(clone.path()))?;
//! #     registry.enrol_first(name, key.public_key())?;
//! #     Ok((registry, key))
//! # };
//! # let ((author, authors_key), (teammate, teammates_key)) = (open("author")?, open("teammate")?);
//! let new = author.capture(Candidate::new("Deploys go out on Tuesdays"), &Actor::user("author"))?;
//! author.promote(Promotion::new(&new.id, new.digest, Consent::Given).attest("I do them"), &authors_key)?;
//! author.share(None, None, &Actor::user("author"))?;
//!
//! let joining = teammate.preview_join()?.ok_or("it has joined already")?;
//! teammate.join(&joining, None)?;
//! assert!(teammate.sync()?.untrusted.contains("author"));
//!
//! teammate.enrol("author", authors_key.public_key(), Some(&joining.name), &teammates_key)?;
//! teammate.sync()?;
//! assert!(teammate.recall("when are deploys?")?.text().contains("Tuesdays"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use crate::registry::{
    Joining, PassedOver, Roster, Shared, SharedNews, SharedVerification, Synced, Transfer, verify_shared,
};
