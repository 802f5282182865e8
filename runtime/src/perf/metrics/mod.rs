//! Named metrics from counter totals, by the metric-set XML of IGT or Mesa.

mod compile;
mod evaluator;
mod fit;
mod operator;
mod program;
mod variables;
mod xml;

pub use compile::Unavailable;
pub use evaluator::{Evaluator, Metric, UnknownMetric, Value};
pub use fit::Fit;
pub use variables::Variables;
pub use xml::{Definition, MetricSet, XmlError};
