//! The listing of current umr, which has rows only for the words that it decodes.

use super::{Break, Parser, excerpt, full_word, hex, scan, starts, without_0x, words_as_bytes};
use crate::pm4::forms::section::{Content, ListedPacket};
use crate::pm4::forms::{Contents, Form, Location, Section, Skipped};

const HEADING: &str = "Decoding IB at * * from * * of * words type *";
/// umr's number for PM4 among the formats that it decodes.
const PM4: &str = "4";

pub(super) fn recognises(line: &str) -> bool {
    starts(line, "Decoding IB at") || Row::parse(line).is_some()
}

#[derive(Default)]
pub(super) struct Umr {
    sections: Vec<Section>,
    /// Whether the last section takes more rows.
    open: bool,
    offset: u64,
}

/// `[VMID@ADDRESS + OFFSET] [WORD] TEXT`
struct Row<'a> {
    location: Location,
    offset: u64,
    /// One word, or two for a 64-bit field.
    words: (u32, Option<u32>),
    text: &'a str,
}

impl<'a> Row<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (place, rest) = line.strip_prefix('[')?.split_once(']')?;
        let (value, text) = rest.trim_start().strip_prefix('[')?.split_once(']')?;
        let [vmid, address, offset] = scan(place, "* * *").filter(|_| place.contains('@'))?;
        let digits = without_0x(value.trim())?;
        let words = match digits.split_at_checked(8)? {
            (word, "") => (full_word(word)?, None),
            (high, low) => (full_word(low)?, Some(full_word(high)?)),
        };
        let offset = hex::<u32>(offset).filter(|offset| offset % 4 == 0)?.into();
        Some(Self { location: location(vmid, address)?, offset, words, text: text.trim_start() })
    }

    /// The name in `|---> gfx1033.mmNAME=0x..`.
    fn register(&self) -> Option<Box<str>> {
        let (_, name) = self.text.split_once('=')?.0.rsplit_once('.')?;
        let name = name.trim().to_ascii_uppercase();
        let name = name.strip_prefix("MM").or(name.strip_prefix("REG"))?;
        Some(name.trim_end_matches("_UMD").into())
    }
}

impl Parser for Umr {
    fn line(&mut self, line: &str) -> Result<(), Break> {
        if let Some(row) = Row::parse(line) {
            self.row(&row);
        } else if let Some([vmid, address, _, _, words, kind]) = scan(line, HEADING)
            && let Some(location) = location(vmid, address)
        {
            let size = words_as_bytes(words);
            self.begin(
                location,
                if kind == PM4 { Content::Listed(Vec::new(), size) } else { Content::Skipped(Skipped::NotPm4) },
            );
        } else if starts(line, "Done decoding IB") {
            self.open = false;
        } else if line.starts_with('[')
            && line.split(']').next().is_some_and(|place| place.contains('@') && place.contains('+'))
        {
            // Other engines' rows have other widths.
            if self.sections.last().is_none_or(|section| section.skipped().is_none()) {
                return Err(Break::here(format!("`{}` is not a whole row of umr's listing", excerpt(line))));
            }
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> (Contents, Result<(), Break>) {
        let ending = if self.sections.is_empty() { Err(Break::here("umr's listing has no rows")) } else { Ok(()) };
        (Contents::new(Form::Umr, self.sections), ending)
    }

    fn offset(&self) -> u64 {
        self.offset
    }
}

impl Umr {
    fn begin(&mut self, location: Location, content: Content) {
        self.sections.push(Section::at(location, content));
        (self.open, self.offset) = (true, 0);
    }

    fn row(&mut self, row: &Row<'_>) {
        let is_header = starts(row.text, "Opcode");
        let goes_on = self.open && self.sections.last().is_some_and(|section| section.location == Some(row.location));
        if !goes_on || (is_header && row.offset < self.offset) {
            self.begin(row.location, Content::Listed(Vec::new(), None));
        }
        let Some(section) = self.sections.last_mut() else { return };
        let Content::Listed(packets, _) = &mut section.content else { return };
        if is_header && !row.text.to_ascii_uppercase().contains("[PKT") && !is_unnamed(row.text) {
            section.content = Content::Skipped(Skipped::NotPm4);
        } else if is_header {
            packets.push(ListedPacket { offset: row.offset, header: row.words.0, body: Vec::new(), names: Vec::new() });
            self.offset = row.offset + 4;
        } else if let Some(packet) = packets.last_mut().filter(|packet| row.offset > packet.offset) {
            let index = ((row.offset - packet.offset) / 4) as usize;
            packet.body.push((index, row.words.0));
            packet.body.extend(row.words.1.map(|high| (index + 1, high)));
            packet.names.extend(row.register().map(|name| (index, name)));
        }
    }
}

/// Whether a header row is of a PM4 packet that umr has no name for.
fn is_unnamed(text: &str) -> bool {
    text.to_ascii_uppercase().contains("[UNK") || text.contains("[]") || text.contains("[(null)]")
}

/// Older versions print the VMID in decimal.
pub(super) fn location(vmid: &str, address: &str) -> Option<Location> {
    let vmid: u32 = if without_0x(vmid).is_some() { hex(vmid)? } else { vmid.parse().ok()? };
    // The bits above the first eight name a memory hub.
    Some(Location { vmid: Some(vmid as u8), address: hex(address)? })
}

impl Section {
    /// A buffer, named as umr names it.
    pub(super) fn at(location: Location, content: Content) -> Self {
        let name = format!("{}@{:#x}", location.vmid.unwrap_or(0), location.address);
        Self { location: Some(location), ..Self::new(&name, content) }
    }
}
