//! A writer that has seen many records of a kind writes them as one that has seen none.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use gpuspec::dump::{JsonWriter, TextWriter};
use gpuspec::{BUILT_IN, Frame, Generation, Record, View};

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
