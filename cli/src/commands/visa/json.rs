//! The answer of `visa at`, as JSON.

use std::io;

use gpuspec::dump::JsonWriter;
use gpuspec::visa::{Doubt, Place, Position, Saved, Whereabouts};
use gpuspec::{Key, Nest, Value, Visitor};

use super::Variables;
use crate::output;

pub(super) fn print(position: &Position, variables: &Variables) -> io::Result<()> {
    let mut json = output::json();
    json.line(|json| {
        write_code(json, position);
        write_frame(json, position);
        output::json_list(json, "variables", variables, |json, &(name, whereabouts)| {
            json.plain("name", Value::Text(name));
            write_whereabouts(json, whereabouts);
        });
        output::json_list(json, "callee_saves", position.callee_saves(), write_saved);
        output::json_list(json, "caller_saves", position.caller_saves(), write_saved);
        write_doubts(json, position);
    })?;
    json.out.flush()
}

fn write_code(json: &mut JsonWriter, position: &Position) {
    json.plain("object", Value::Unsigned(position.object_number() as u64));
    json.plain("name", Value::Text(position.object().name()));
    json.plain("object_offset", Value::Unsigned(position.offset().into()));
    json.plain("instruction", position.instruction().map_or(Value::Unknown, |index| Value::Unsigned(index.into())));
    match position.subroutine() {
        Some((subroutine, return_address)) => write_map(json, "subroutine", |json| {
            json.plain("name", Value::Text(subroutine.name()));
            write_map(json, "return_address", |json| write_whereabouts(json, return_address));
        }),
        None => json.plain("subroutine", Value::Unknown),
    }
}

fn write_frame(json: &mut JsonWriter, position: &Position) {
    json.plain("frame_size", Value::Unsigned(position.object().frame().frame_size().into()));
    for (name, whereabouts) in [
        ("frame_pointer", position.frame_pointer()),
        ("caller_frame_pointer", position.caller_frame_pointer()),
        ("return_address", position.return_address()),
        ("channel_enable", position.channel_enable()),
    ] {
        write_map(json, name, |json| write_whereabouts(json, whereabouts));
    }
}

fn write_doubts(json: &mut JsonWriter, position: &Position) {
    json.begin(Key::Name("uncertain"), Nest::Values);
    for (index, doubt) in position.doubts().enumerate() {
        let name = match doubt {
            Doubt::WrappedIntervals => "wrapped_intervals",
            Doubt::SavesBeyondFrame => "saves_beyond_frame",
        };
        json.value(Key::Index(index), Value::Text(name.as_bytes()));
    }
    json.end();
}

fn write_whereabouts(json: &mut JsonWriter, whereabouts: Whereabouts) {
    let state = match whereabouts {
        Whereabouts::Unknown => "unknown",
        Whereabouts::NoLocation => "no_location",
        Whereabouts::NotLive => "not_live",
        Whereabouts::Live(_) => "live",
    };
    json.plain("state", Value::Text(state.as_bytes()));
    if let Whereabouts::Live(live) = whereabouts {
        write_place(json, "place", live.place);
        live.saved_from.into_iter().for_each(|home| write_place(json, "saved_from", home));
    }
}

fn write_saved(json: &mut JsonWriter, saved: &Saved) {
    write_place(json, "register", saved.register);
    json.plain("size", Value::Unsigned(saved.size.into()));
    write_place(json, "place", saved.place);
}

fn write_place(json: &mut JsonWriter, name: &str, place: Place) {
    let in_register = |register: u16, part: u16| vec![("register", i64::from(register)), ("subregister", part.into())];
    let (kind, numbers) = match place {
        Place::Address { register, element } => ("address", in_register(register, element)),
        Place::Flag { register, half } => ("flag", in_register(register, half)),
        Place::General { register, byte } => ("general", in_register(register, byte)),
        Place::Frame(offset) => ("frame", vec![("offset", offset.into())]),
        Place::Scratch(offset) => ("scratch", vec![("offset", offset.into())]),
    };
    write_map(json, name, |json| {
        json.plain("kind", Value::Text(kind.as_bytes()));
        numbers.into_iter().for_each(|(name, number)| json.plain(name, Value::Signed(number)));
    });
}

fn write_map(json: &mut JsonWriter, name: &str, fill: impl FnOnce(&mut JsonWriter)) {
    json.begin(Key::Name(name), Nest::Map);
    fill(json);
    json.end();
}
