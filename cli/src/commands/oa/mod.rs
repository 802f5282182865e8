//! `gpuspec oa`.

mod heading;
mod metrics;
mod rows;
mod source;
mod sum;
mod table;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Add up the counters, in all or by context
    Sum(sum::Args),
    /// Work out named metrics over time, from IGT's or Mesa's metric XML
    Metrics(metrics::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Sum(args) => args.run(),
            Self::Metrics(args) => args.run(),
        }
    }
}
