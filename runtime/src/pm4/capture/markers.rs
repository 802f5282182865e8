//! Thread trace markers, which drivers send as register writes.

use crate::capture::SeenWrite;
use crate::dump::{INDENT, JsonWriter, TextRole, TextWriter};
use crate::sqtt::Assembler;
use crate::{Error, Generation, Record, Value, View};

/// The markers that the writes of one packet complete.
#[derive(Clone, Debug, Default)]
pub(super) struct Markers {
    assembler: Assembler,
    complete: Vec<Result<(&'static Record, Vec<u8>), Error>>,
}

impl Markers {
    #[inline]
    pub fn observe(&mut self, writes: &[SeenWrite]) {
        self.complete.clear();
        for write in writes {
            match (write.address.filter(|&address| self.assembler.watches(address)), write.value) {
                (Some(address), Some(value)) => {
                    let marker =
                        self.assembler.write(address, value).map(|marker| marker.map(|marker| marker.as_dynamic()));
                    self.complete.extend(marker.map(|view| view.map(|view| (view.record(), view.bytes().to_vec()))));
                }
                (Some(address), None) => self.assembler.write_unknown(address),
                (None, _) => {}
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.complete.is_empty()
    }

    pub fn text(&self, text: &mut TextWriter<'_>) {
        for marker in self.views() {
            text.out.spaces(INDENT);
            match marker {
                Ok(view) => {
                    text.styled(TextRole::Heading, |out| write!(out, "marker {}", view.record().label));
                    text.fields_in_line(&view.at(0));
                    text.out.str("\n");
                }
                Err(error) => text.note(TextRole::Alert, &format!("marker not decoded: {}", error.what())),
            }
        }
    }

    #[inline]
    pub fn json(&self, json: &mut JsonWriter<'_>) {
        if !self.complete.is_empty() {
            json.objects("markers", self.views(), |json, marker| match marker {
                Ok(view) => json.name_and_fields(&view.at(0)),
                Err(error) => json.plain("error", Value::Text(error.what().to_string().as_bytes())),
            });
        }
    }

    fn views(&self) -> impl Iterator<Item = Result<View<'_>, Error>> {
        self.complete.iter().map(|marker| {
            let (record, bytes) = marker.as_ref().map_err(|&error| error)?;
            View::parse(record, bytes, Generation::default())
        })
    }
}
