//! Works out a set's metrics from counter totals.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::compile::Compiler;
use super::operator::Number;
use super::program::{Program, RegisterIndex};
use super::{Definition, MetricSet, Unavailable, Variables};
use crate::perf::Source;
use crate::report::Count;
use crate::text::{did_you_mean, printable};

/// A set's equations, compiled for one device and layout.
#[derive(Clone, Debug)]
pub struct Evaluator {
    metrics: Vec<Metric>,
    results: Vec<Option<RegisterIndex>>,
    program: Program,
    /// Those of the latest row.
    values: Vec<Option<MetricValue>>,
}

/// A metric of an [`Evaluator`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Metric {
    /// What the XML says of it.
    pub definition: Definition,
    /// Why it never has a value.
    pub unavailable: Option<Unavailable>,
}

/// A metric's value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MetricValue {
    /// That of an integer metric.
    Integer(u64),
    /// That of a floating-point metric. It is finite.
    Float(f64),
}

/// A line of `oa metrics`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct MetricRow<'a, P> {
    /// What was measured: an [`Item`](crate::perf::Item) or a [`Share`](crate::perf::Share).
    #[serde(flatten)]
    pub part: &'a P,
    /// Its metrics.
    pub metrics: MetricValues<'a>,
}

/// Metrics with their values. They serialise as a map by name.
#[derive(Clone, Copy, Debug)]
pub struct MetricValues<'a> {
    /// The metrics.
    pub metrics: &'a [Metric],
    /// The value of each. It is `None` if the metric is unavailable, or its result does not fit its type.
    pub values: &'a [Option<MetricValue>],
}

/// A metric that was asked for and is not in the set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the set {} has no counter `{}`{}", printable(.set), printable(.name), printable(.hint))]
pub struct UnknownMetric {
    set: String,
    name: String,
    hint: String,
}

type Declared<'a> = (&'a Definition, Result<(), Unavailable>);

impl Evaluator {
    /// Compiles the metrics called `names`, in any case. With no names it takes, sorted by name, all
    /// but those that the device does not have.
    pub fn new(
        set: &MetricSet,
        names: &[&str],
        source: &Source<'_>,
        variables: &Variables,
    ) -> Result<Self, UnknownMetric> {
        let mut compiler = Compiler::new(source.layout(), variables);
        let declared = compiler.declare(set);
        let (mut metrics, mut results) = (Vec::new(), Vec::new());
        for (definition, available) in select(&declared, names, set)? {
            let result = available.clone().and_then(|()| {
                compiler.metric(&definition.symbol_name, definition).expect("the metric has been declared")
            });
            results.push(result.as_ref().ok().copied());
            metrics.push(Metric { definition: Definition::clone(definition), unavailable: result.err() });
        }
        Ok(Self { metrics, results, program: compiler.program, values: Vec::new() })
    }

    /// The metrics, in the order of their values.
    pub fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    /// The names of the metrics that never have a value, under each reason.
    pub fn unavailable(&self) -> BTreeMap<&Unavailable, Vec<&str>> {
        let mut names = BTreeMap::<_, Vec<_>>::new();
        for Metric { definition, unavailable } in &self.metrics {
            if let Some(why) = unavailable {
                names.entry(why).or_default().push(definition.symbol_name.as_str());
            }
        }
        names
    }

    /// Works out the metrics for the totals of an item or a share.
    #[inline]
    pub fn evaluate(&mut self, totals: &[u64]) -> MetricValues<'_> {
        self.program.run(totals);
        self.values.clear();
        self.values.extend(self.results.iter().map(|&result| match self.program.get(result?) {
            Number::Float(float) => float.is_finite().then_some(MetricValue::Float(float)),
            number => number.unsigned()?.try_into().ok().map(MetricValue::Integer),
        }));
        MetricValues { metrics: &self.metrics, values: &self.values }
    }
}

impl Serialize for MetricValues<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.metrics.iter().map(|metric| &metric.definition.symbol_name).zip(self.values))
    }
}

impl Serialize for MetricValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Integer(integer) => Count(integer).serialize(serializer),
            Self::Float(float) => serializer.serialize_f64(float),
        }
    }
}

fn select<'d, 'a>(
    all: &'d [Declared<'a>],
    names: &[&str],
    set: &MetricSet,
) -> Result<Vec<&'d Declared<'a>>, UnknownMetric> {
    if names.is_empty() {
        return Ok(all.iter().filter(|(_, available)| *available != Err(Unavailable::NotOnDevice)).collect());
    }
    let mut chosen: Vec<&Declared<'_>> = Vec::new();
    for &name in names {
        let exact = all.iter().find(|(metric, _)| metric.symbol_name == name);
        let Some(found) =
            exact.or_else(|| all.iter().find(|(metric, _)| metric.symbol_name.eq_ignore_ascii_case(name)))
        else {
            let hint = did_you_mean(name, all.iter().map(|(metric, _)| &*metric.symbol_name));
            return Err(UnknownMetric { set: set.symbol_name.clone(), name: name.into(), hint });
        };
        if !chosen.iter().any(|&earlier| core::ptr::eq(earlier, found)) {
            chosen.push(found);
        }
    }
    Ok(chosen)
}
