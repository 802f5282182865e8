//! What a dump adds to an engine's commands: where it stopped, and the state behind pointers.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use super::route::Route;
use crate::Value;
use crate::capture::{Annotate, RegisterTable, Seen, SeenWrite};
use crate::dump::{INDENT, JsonWriter, TextRole, TextWriter};
use crate::intel::hang_dump::{EngineDump, HangDump};
use crate::intel::state::{StateReader, StateTracker};

pub(super) struct Remarks {
    dump: Rc<HangDump>,
    index: usize,
    /// The address of the stopped command, until a command is there.
    stop: Option<u64>,
    /// With none, no state is shown.
    tracker: Option<StateTracker>,
    /// It reads only for a command that is shown, since it leaves out what it has given before.
    reader: RefCell<StateReader>,
    is_stop: bool,
    is_launch: bool,
}

impl Remarks {
    /// For the engine that is the part `index` of `dump`.
    pub fn new(dump: Rc<HangDump>, index: usize, route: &Route, state: bool) -> Self {
        let (tracker, reader) = (state.then(|| StateTracker::midway(route.dialect.spec)), RefCell::default());
        Self { dump, index, stop: route.stop, tracker, reader, is_stop: false, is_launch: false }
    }

    fn read_state(&self) -> Option<RefMut<'_, StateReader>> {
        let (tracker, mut reader) = (self.tracker.as_ref().filter(|_| self.is_launch)?, self.reader.borrow_mut());
        reader.read(tracker, &EngineDump { dump: &self.dump, index: self.index });
        Some(reader)
    }
}

impl Annotate for Remarks {
    fn observe(&mut self, seen: &Seen<'_>, _: &[SeenWrite]) -> bool {
        self.is_stop = self.stop.take_if(|address| *address == seen.frame.offset).is_some();
        self.is_launch = self.tracker.as_mut().is_some_and(|tracker| tracker.observe_frame(&seen.frame));
        self.is_stop || self.is_launch
    }

    fn text(&self, _: &RegisterTable, text: &mut TextWriter<'_>) {
        if self.is_stop {
            text.out.spaces(INDENT);
            text.note(TextRole::Alert, "^ the engine stopped at this command");
        }
        if let Some(state) = self.read_state() {
            state.text(text, true);
        }
    }

    fn json(&self, _: &RegisterTable, json: &mut JsonWriter<'_>) {
        if self.is_stop {
            json.plain("stopped", Value::Bool(true));
        }
        if let Some(state) = self.read_state() {
            state.json(json, true);
        }
    }
}
