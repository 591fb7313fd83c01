//! The arguments of the commands for teams.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use governed_memory::database::Access;

#[derive(Args)]
pub struct Sync {
    /// Join the project that the folder names, even though this clone has shared or synced as another
    #[arg(long)]
    pub switch: bool,
    /// Take the folder as this git ref has it [default: the config's `syncFrom`, or what is checked out]
    #[arg(long, value_name = "REF")]
    pub from: Option<String>,
    /// Accept a roster that is older than the one accepted here, or a fork of it; this takes your key
    #[arg(long)]
    pub switch_roster: bool,
}

#[derive(Args)]
pub struct FromCheckout {
    /// Serve straight from .agents/memory/, with no registry, home folder or key
    #[arg(long, requires = "signers")]
    pub shared: bool,
    /// The trust list for that; it must be outside the checkout
    #[arg(long, value_name = "FILE", requires = "shared")]
    pub signers: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Db {
    /// Make the schema, and a first team with you as an approver
    Init {
        /// That team's name [default: the config's `team`, or the database's name]
        #[arg(long, value_name = "NAME")]
        team: Option<String>,
    },
    /// Copy a file registry into the database, or the database out to a file
    Migrate {
        /// Copy this registry in [default: the one that the config names]
        #[arg(long, value_name = "FILE")]
        from: Option<PathBuf>,
        /// Copy all that you can see out to this registry instead
        #[arg(long, value_name = "FILE", conflicts_with = "from")]
        to: Option<PathBuf>,
        /// Where the file and the database disagree about a memory, leave the database's as it is
        #[arg(long, conflicts_with = "to")]
        keep_database: bool,
    },
}

#[derive(Subcommand)]
pub enum Team {
    /// List the members
    List,
    /// Make a further team, whose memories no other team sees
    Create {
        /// Its name
        name: String,
    },
    /// Put a database role in a team, or change what it may do
    Add {
        /// The role, which must exist
        role: String,
        /// reader, proposer or approver
        #[arg(long = "as", value_name = "ACCESS")]
        access: Access,
        /// The team [default: the config's `team`, or the only one]
        #[arg(long, value_name = "NAME")]
        team: Option<String>,
    },
    /// Take a database role out of a team
    Remove {
        /// The role
        role: String,
        /// The team [default: the config's `team`, or the only one]
        #[arg(long, value_name = "NAME")]
        team: Option<String>,
    },
}
