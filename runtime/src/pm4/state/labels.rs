//! The labels that an application puts around its work, which drivers send as thread trace markers.

use crate::capture::SeenWrite;
use crate::sqtt::{Assembler, Packet, UserEventType};

/// The labels that have been pushed and not popped, and any that was inserted since.
#[derive(Default)]
pub(in crate::pm4) struct MarkerLabels {
    assembler: Assembler,
    stack: Vec<String>,
    inserted: Option<String>,
}

impl MarkerLabels {
    pub fn observe(&mut self, writes: &[SeenWrite]) {
        for write in writes {
            let Some(address) = write.address else { continue };
            let Some(value) = write.value else {
                self.assembler.write_unknown(address);
                continue;
            };
            let Some(Ok(Packet::UserEvent(event))) = self.assembler.write(address, value) else { continue };
            let text = event.text().map(|text| String::from_utf8_lossy(text.as_ref()).into_owned());
            match event.data_type() {
                UserEventType::TRIGGER => self.inserted = text,
                UserEventType::PUSH => {
                    self.stack.extend(text);
                    self.inserted = None;
                }
                UserEventType::POP => {
                    self.stack.pop();
                    self.inserted = None;
                }
                _ => {}
            }
        }
    }

    /// Outermost first.
    pub fn open(&self) -> impl Iterator<Item = String> {
        self.stack.iter().chain(&self.inserted).cloned()
    }
}
