//! The options of the benchmarks that time a map's queries, and have none of their own.

use std::num::NonZeroUsize;

use crate::data::DataFolder;
use crate::timing::Rounds;

#[derive(clap::Args)]
pub struct QueryOptions {
    #[command(flatten)]
    pub data: DataFolder,
    #[command(flatten)]
    pub rounds: Rounds,
    /// Take only every Nth query, for a quick look
    #[arg(long, value_name = "N", default_value = "1")]
    pub every: NonZeroUsize,
}
