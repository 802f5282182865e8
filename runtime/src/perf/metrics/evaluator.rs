//! Works out a set's metrics from counter totals.

use crate::text::{did_you_mean, printable};

use super::compile::Compiler;
use super::operator::Number;
use super::program::{Program, Register};
use super::{Definition, MetricSet, Unavailable, Variables};
use crate::perf::Source;

/// A set's equations, compiled for one device and layout.
#[derive(Clone, Debug)]
pub struct Evaluator {
    metrics: Vec<Metric>,
    results: Vec<Option<Register>>,
    program: Program,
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
pub enum Value {
    /// That of an integer metric.
    Integer(u64),
    /// That of a floating-point metric. It is finite.
    Float(f64),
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
        let shift = source.platform().map_or(0, |platform| platform.timestamp_shift);
        let mut compiler = Compiler::new(source.layout(), variables, shift);
        let declared = compiler.declare(set);
        let (mut metrics, mut results) = (Vec::new(), Vec::new());
        for (definition, available) in select(&declared, names, set)? {
            let result = available.clone().and_then(|()| {
                compiler.metric(&definition.symbol_name, definition).expect("the metric has been declared")
            });
            results.push(result.as_ref().ok().copied());
            metrics.push(Metric { definition: Definition::clone(definition), unavailable: result.err() });
        }
        Ok(Self { metrics, results, program: compiler.program })
    }

    /// The metrics, in the order of their values.
    pub fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    /// Each metric's value for an item's totals. It is `None` if the metric is unavailable, or its
    /// result does not fit its type.
    #[inline]
    pub fn evaluate(&mut self, totals: &[u64]) -> impl Iterator<Item = Option<Value>> {
        self.program.run(totals);
        self.results.iter().map(|&result| match self.program.get(result?) {
            Number::Float(float) => float.is_finite().then_some(Value::Float(float)),
            number => number.unsigned()?.try_into().ok().map(Value::Integer),
        })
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
