//! Which conversations were sent which memories. A receipt holds no prompt and no text.
//!
//! ```
//! # use governed_memory::{Candidate, Config, Consent, Evidence, Host, Place, Registry, Request};
//! # let folder = tempfile::tempdir()?;
//! # let config = Config::new(folder.path().join("memory.json"));
//! # let host = Host::open(config.clone(), Place::named("shop"))?;
//! # let candidate = Candidate::new("Deploys go out on Tuesdays").id("day");
//! # host.capture(candidate.evidence(Evidence::vouched("wiki:deploys", "")), "setup")?;
//! # host.promote("day", Consent::Given, "setup")?;
//! host.recall(Request::new("when do deploys go out?").sent_to("support-bot", "chat-7"))?;
//!
//! let registry = Registry::open(config, Place::named("shop"))?;
//! assert_eq!(registry.deliveries(Some("day"), None)?[0].session, "chat-7");
//! assert_eq!(registry.usage()?.memories[0].deliveries, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use crate::registry::{Day, Delivery, Usage, Use};
pub use crate::selection::Cause;
