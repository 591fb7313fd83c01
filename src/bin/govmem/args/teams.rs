//! The arguments of the commands for teams.

use clap::Args;

#[derive(Args)]
pub struct Sync {
    /// Join the project that the folder names, even though this clone has shared or synced as another
    #[arg(long)]
    pub switch: bool,
}
