//! What a coredump, a log or a listing says outside its packets, for `dump`, `stats` and `diff`.

use std::collections::HashMap;

use crate::capture::Dialect;
use crate::pm4::forms::{
    Contents, HeldSection, PageFault, Pointers, Process, RegisterBlock, RegisterDecoder, RegisterReading, Timeout,
};
use crate::report::{FieldCollector, Fields};
use crate::{Gens, Key, Nest, Value, Visitor};

pub(super) fn of_file(contents: &Contents, dialect: Dialect) -> Fields {
    let incident = &contents.incident;
    let decoder = RegisterDecoder::new(dialect.spec, Gens::from_iter([dialect.generation]));
    Fields::collect(|facts| {
        text(facts, "kernel", incident.kernel.as_deref());
        text(facts, "time", incident.time.as_deref());
        process(facts, incident.process.as_ref());
        number(facts, "pasid", incident.pasid);
        number(facts, "vmid", incident.vmid);
        text(facts, "timed_out", incident.timed_out.as_deref());
        number(facts, "trace_id", contents.trace_id);
        list(facts, "timeouts", &incident.timeouts, |facts, key, item| map(facts, key, |facts| timeout(facts, item)));
        list(facts, "page_faults", &incident.faults, |facts, key, item| map(facts, key, |facts| fault(facts, item)));
        for (name, lines) in [("complaints", &incident.complaints), ("details", &incident.details)] {
            list(facts, name, lines, |facts, key, line| facts.value(key, Value::Text(line.as_bytes())));
        }
        if !incident.registers.is_empty() {
            map(facts, Key::Name("hardware"), |facts| blocks(facts, &incident.registers, &decoder));
        }
    })
}

pub(super) fn of_section(held: &HeldSection) -> Fields {
    Fields::collect(|facts| {
        if let Some(why) = held.skipped() {
            facts.value(Key::Name("skipped"), Value::Name(&why.to_string()));
        }
        if let Some(Pointers { read, write }) = held.pointers {
            hex(facts, "read_pointer", Some(read));
            hex(facts, "write_pointer", Some(write));
        }
        number(facts, "words", held.job_words);
        hex(facts, "last_trace_point", held.trace_marks.last().copied());
    })
}

fn process(facts: &mut FieldCollector, process: Option<&Process>) {
    let Some(Process { name, pid, thread }) = process else { return };
    text(facts, "process", Some(name));
    number(facts, "pid", *pid);
    text(facts, "thread", thread.as_deref());
}

fn timeout(facts: &mut FieldCollector, timeout: &Timeout) {
    text(facts, "ring", Some(&timeout.ring));
    number(facts, "signaled", timeout.signaled);
    number(facts, "emitted", timeout.emitted);
    facts.value(Key::Name("soft_recovered"), Value::Bool(timeout.soft_recovered));
    process(facts, timeout.process.as_ref());
}

fn fault(facts: &mut FieldCollector, fault: &PageFault) {
    text(facts, "hub", fault.hub.map(|hub| hub.name()));
    hex(facts, "address", fault.address);
    hex(facts, "status", fault.status.map(u64::from));
    number(facts, "vmid", fault.vmid);
    text(facts, "client", fault.client.as_deref());
    number(facts, "is_write", fault.is_write);
    process(facts, fault.process.as_ref());
}

/// Names that repeat, as those of header dumps do, are numbered from their second time.
fn blocks(facts: &mut FieldCollector, blocks: &[RegisterBlock], decoder: &RegisterDecoder) {
    let mut block_counts = HashMap::new();
    for block in blocks {
        let name = numbered(if block.name.is_empty() { "registers" } else { &block.name }, &mut block_counts);
        let mut counts = HashMap::new();
        map(facts, Key::Name(&name), |facts| {
            for RegisterReading { name, value } in &block.readings {
                let key = numbered(name, &mut counts);
                let Some(layout) = decoder.layout(name) else {
                    facts.value(Key::Name(&key), Value::Hex((*value).into(), 8));
                    continue;
                };
                facts.begin(Key::Name(&key), Nest::Record(layout));
                facts.value(Key::Name("value"), Value::Hex((*value).into(), 8));
                decoder.fields(name, *value).walk(facts);
                facts.end();
            }
        });
    }
}

fn numbered<'a>(name: &'a str, counts: &mut HashMap<&'a str, u32>) -> String {
    match *counts.entry(name).and_modify(|count| *count += 1).or_insert(1) {
        1 => name.to_owned(),
        count => format!("{name} ({count})"),
    }
}

fn map(facts: &mut FieldCollector, key: Key<'_>, fill: impl FnOnce(&mut FieldCollector)) {
    facts.begin(key, Nest::Map);
    fill(facts);
    facts.end();
}

fn list<T>(facts: &mut FieldCollector, name: &str, items: &[T], add: impl Fn(&mut FieldCollector, Key<'_>, &T)) {
    if !items.is_empty() {
        facts.begin(Key::Name(name), Nest::List);
        items.iter().enumerate().for_each(|(index, item)| add(facts, Key::Index(index), item));
        facts.end();
    }
}

fn text(facts: &mut FieldCollector, name: &str, text: Option<&str>) {
    if let Some(text) = text {
        facts.value(Key::Name(name), Value::Text(text.as_bytes()));
    }
}

fn number(facts: &mut FieldCollector, name: &str, number: Option<impl Into<u64>>) {
    if let Some(number) = number {
        facts.value(Key::Name(name), Value::Unsigned(number.into()));
    }
}

fn hex(facts: &mut FieldCollector, name: &str, number: Option<u64>) {
    if let Some(number) = number {
        facts.value(Key::Name(name), Value::Hex(number, 1));
    }
}
