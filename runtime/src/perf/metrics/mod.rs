//! Named metrics from counter totals, by the metric-set XML of IGT or Mesa.

mod compile;
mod evaluator;
#[cfg(feature = "capture")]
mod find;
mod fit;
mod operator;
mod program;
mod trace;
mod variables;
mod xml;

pub use compile::Unavailable;
pub use evaluator::{Evaluator, Metric, MetricRow, MetricValue, MetricValues, UnknownMetric};
#[cfg(feature = "capture")]
pub use find::FoundSet;
pub use fit::SetFit;
pub use trace::{TraceError, TraceWriter};
pub use variables::{UnknownVariable, Variables};
pub use xml::{Definition, MetricSet, XmlError};
