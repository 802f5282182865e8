//! A writer that has seen many records of a kind writes them as one that has seen none.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use gpuspec::capture::{Dialect, RegisterTable, SeenWrite};
use gpuspec::dump::{JsonWriter, TextWriter};
use gpuspec::{BUILT_IN, Frame, Generation, Record, Value, View};

#[derive(Clone, Default)]
struct Shared(Rc<RefCell<Vec<u8>>>);

impl Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Seeded bytes that have the record's first shape in this generation.
fn sample(record: &'static Record, generation: Generation, random: &mut fastrand::Rng) -> Option<Vec<u8>> {
    let choice = record.choices.iter().find(|choice| record.shape(choice.shape).gens.has(generation))?;
    let size = record.shape(choice.shape).size;
    let mut bytes = Vec::from_iter((0..size).map(|_| random.u8(..)));
    choice.tests.iter().for_each(|test| test.bits.set(&mut bytes, test.low));
    if let Some([term]) = record.length_rule(generation).map(|rule| rule.sum.terms) {
        let constant = record.length_rule(generation)?.sum.constant;
        term.bits.set(&mut bytes, u64::try_from(i64::from(size) - constant).ok()? / u64::from(term.factor));
    }
    Some(bytes)
}

fn show(frame: &Frame<'_>, text: &mut TextWriter<'_>, json: &mut JsonWriter<'_>) {
    text.record(frame);
    text.fields_in_line(frame);
    json.line(|json| json.record(frame)).unwrap();
}

#[test]
fn a_template_changes_no_text_and_no_json() {
    let (mut random, mut compared) = (fastrand::Rng::with_seed(1), 0);
    for (format, colour) in BUILT_IN.iter().zip([true, false].into_iter().cycle()) {
        let [seasoned, fresh] = [(); 2].map(|()| [Shared::default(), Shared::default()]);
        let writers =
            |[text, json]: &[Shared; 2]| (TextWriter::new(text.clone(), colour), JsonWriter::new(json.clone()));
        let (mut text, mut json) = writers(&seasoned);
        for &record in format.records {
            let Some(generation) = format.gens().iter().filter(|&generation| record.gens.has(generation)).last() else {
                continue;
            };
            for bytes in (0..32).filter_map(|_| sample(record, generation, &mut random)) {
                let Ok(view) = View::parse(record, &bytes, generation) else { continue };
                show(&view.at(0), &mut text, &mut json);
                let (mut text, mut json) = writers(&fresh);
                show(&view.at(0), &mut text, &mut json);
                text.out.flush().and(json.out.flush()).unwrap();
                compared += 1;
            }
        }
        text.out.flush().and(json.out.flush()).unwrap();
        for (seasoned, fresh) in seasoned.iter().zip(&fresh) {
            let [seasoned, fresh] = [seasoned, fresh].map(|shared| String::from_utf8(shared.0.take()).unwrap());
            seasoned.lines().zip(fresh.lines()).for_each(|(seasoned, fresh)| assert_eq!(seasoned, fresh));
            assert_eq!(seasoned.len(), fresh.len());
        }
    }
    assert!(compared > 10_000, "only {compared} records were compared");
}

#[test]
fn a_register_that_was_written_before_reads_as_the_spec_has_it() {
    let (mut random, mut compared) = (fastrand::Rng::with_seed(1), 0);
    for (format, generation) in BUILT_IN.iter().flat_map(|format| format.gens().iter().map(move |each| (format, each)))
    {
        let dialect = Dialect::new(format, generation);
        let table = RegisterTable::new(dialect);
        for address in format.registers.iter().flat_map(|register| [register.address; 2]) {
            let Some(register) = dialect.register(address) else { continue };
            let value = random.u32(..);
            let (write, bytes) = (SeenWrite { address: Some(address), value: Some(value) }, value.to_le_bytes());
            let view = register.layout.and_then(|layout| View::parse(layout, &bytes, generation).ok());
            let plain = JsonWriter::to_string(|json| {
                json.plain("address", Value::Hex(address.into(), 1));
                json.plain("name", Value::Name(register.name));
                json.plain("value", Value::Hex(value.into(), 8));
                json.object("fields", |json| view.iter().for_each(|view| view.at(0).walk(json)));
            });
            assert_eq!(JsonWriter::to_string(|json| table.json(json, write)), plain);
            let line = TextWriter::to_string(|text| table.text(text, write));
            assert!(line.starts_with(&format!("{address:#07x}  {:32}  {value:#010x}", register.name)), "{line}");
            compared += 1;
        }
    }
    assert!(compared > 1000, "only {compared} writes were compared");
}
