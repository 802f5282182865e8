//! The report that amdgpu writes when it resets a GPU.

use super::{
    Line, LineFlaw, Outcome, Parser, excerpt, full_word, hex, scan, starts, tokens, without_0x, words_as_bytes,
};
use crate::pm4::forms::section::Content;
use crate::pm4::forms::{Contents, Form, Location, PageFault, Section, Skipped, ring};
use crate::pm4::{FORMAT, Gen};

pub(super) fn recognises(line: &str) -> bool {
    starts(line, "AMDGPU Device Coredump") || starts(line, "HWIP") || starts(line, "ring name")
}

pub(super) struct Coredump {
    contents: Contents,
    fault_address: u64,
    open: Option<Block>,
}

/// A ring or buffer whose rows are being read.
struct Block {
    name: String,
    kind: Kind,
    /// The size that the file states, in bytes.
    size: Option<u64>,
    bytes: Vec<u8>,
    /// Whether a row was wrong, so that later ones cannot be trusted.
    broken: bool,
}

enum Kind {
    Ring { pointers: Option<[u64; 2]>, available: bool },
    Buffer { address: u64 },
}

impl Default for Coredump {
    fn default() -> Self {
        Self { contents: Contents::new(Form::Devcoredump, Vec::new()), fault_address: 0, open: None }
    }
}

impl Parser for Coredump {
    fn line(&mut self, line: Line<'_>) -> Result<Outcome, LineFlaw> {
        self.take(line.text).map_err(|cause| line.flaw(cause))
    }

    fn finish(mut self: Box<Self>, last: Line<'_>) -> (Contents, Result<(), LineFlaw>) {
        let mut ending = self.close().map_err(|cause| last.flaw(cause));
        if self.contents.sections.is_empty() {
            ending = Err(last.flaw("the coredump ends before its first ring"));
        }
        (self.contents, ending)
    }

    fn offset(&self) -> u64 {
        self.open.as_ref().map_or(0, |block| block.bytes.len() as u64)
    }
}

impl Coredump {
    fn take(&mut self, line: &str) -> Result<Outcome, String> {
        if without_0x(line).is_some() {
            match &mut self.open {
                Some(block) => block.row(line)?,
                // Old kernels list registers as `0xOFFSET: 0xVALUE`.
                None if line.contains(':') => {}
                None => return Err(format!("`{}` is a row of no ring or buffer", excerpt(line))),
            }
        } else if starts(line, "ring name") {
            self.begin(value_of(line), Kind::Ring { pointers: None, available: true }, None)?;
        } else if let Some([_, name, words]) = scan(line, "IB * * * dw")
            && let (Some(address), Some(size)) = (hex(name), words_as_bytes(words))
        {
            self.begin(&name.to_ascii_lowercase(), Kind::Buffer { address }, Some(size))?;
        } else if starts(line, "AMDGPU register dumps") {
            self.close()?;
        } else if let Some(block) = &mut self.open {
            // The offsets or the count of its rows show that none is lost.
            if !block.broken && !block.bytes.is_empty() && !block.is_whole() {
                return Ok(Outcome::PassedOver);
            }
            block.detail(line);
        } else {
            self.preamble(line);
        }
        Ok(Outcome::Read)
    }

    fn preamble(&mut self, line: &str) {
        if let Some([_, _, major, minor]) = scan(line, "HWIP GC * * * *") {
            self.contents.generation = self.contents.generation.or(generation(major, minor));
        } else if scan::<1>(line, "IP Type * Ring Name").is_some() {
            self.contents.timed_out = Some(value_of(line).to_owned());
        } else if let Some([address]) = scan(line, "Faulty page starting at address *") {
            self.fault_address = hex(address).unwrap_or(0);
        } else if let Some([status]) = scan(line, "Protection fault status register *") {
            // The kernel prints these lines whether or not there was a fault.
            let fault = hex(status).map(|status| PageFault { address: self.fault_address, status });
            self.contents.page_fault = fault.filter(|fault| fault.address != 0 || fault.status != 0);
        }
    }

    fn begin(&mut self, name: &str, kind: Kind, size: Option<u64>) -> Result<(), String> {
        let closed = self.close();
        self.open = Some(Block { name: name.to_owned(), kind, size, bytes: Vec::new(), broken: false });
        closed
    }

    fn close(&mut self) -> Result<(), String> {
        let Some(block) = self.open.take() else { return Ok(()) };
        let (name, held) = (excerpt(&block.name).to_owned(), block.bytes.len() / 4);
        let (stated, is_whole) = (block.size, block.is_whole());
        self.contents.sections.push(block.into_section(self.contents.timed_out.as_deref()));
        match stated {
            _ if is_whole => Ok(()),
            Some(size) if size / 4 != held as u64 => Err(format!("{name} has {held} of its {} words", size / 4)),
            _ => Err(format!("ring {name} lacks its pointers or its size")),
        }
    }
}

impl Block {
    fn detail(&mut self, line: &str) {
        let Kind::Ring { pointers, available } = &mut self.kind else { return };
        if let Some([read, write]) = scan(line, "Rptr * Wptr *") {
            *pointers = hex(read).zip(hex(write)).map(Into::into);
        } else if let Some([words]) = scan(line, "Ring size in dwords *") {
            self.size = words_as_bytes(words);
        } else if starts(line, "Ring contents unavailable") {
            *available = false;
        }
    }

    fn row(&mut self, line: &str) -> Result<(), String> {
        if self.broken {
            return Ok(());
        }
        let mut cells = tokens(line);
        let word = match self.kind {
            Kind::Ring { .. } => {
                cells.next().and_then(hex).filter(|at: &usize| *at == self.bytes.len()).and(cells.next().and_then(hex))
            }
            Kind::Buffer { .. } => cells.next().and_then(full_word),
        };
        let Some(word): Option<u32> = word.filter(|_| cells.next().is_none()) else {
            self.broken = true;
            return Err(format!("`{}` is not the next row of {}", excerpt(line), excerpt(&self.name)));
        };
        self.bytes.extend(word.to_le_bytes());
        Ok(())
    }

    fn is_whole(&self) -> bool {
        let has_all = self.size == Some(self.bytes.len() as u64);
        match self.kind {
            Kind::Ring { pointers, available } => !available || (has_all && pointers.is_some()),
            Kind::Buffer { .. } => has_all || self.bytes.is_empty(),
        }
    }

    fn into_section(self, timed_out: Option<&str>) -> Section {
        let skipped = |why| Section::new(&self.name, Content::Skipped(why));
        match self.kind {
            Kind::Ring { pointers: Some([read, write]), .. } if !self.bytes.is_empty() => match self.size {
                _ if self.is_whole() => Section::ring(&self.name, self.bytes, read, write),
                Some(size @ 1..) => Section::cut_ring(&self.name, &self.bytes, read % (size / 4), write % (size / 4)),
                _ => skipped(Skipped::Unavailable),
            },
            Kind::Ring { .. } if ring::holds_pm4(&self.name) => skipped(Skipped::Unavailable),
            Kind::Ring { .. } => skipped(Skipped::NotPm4),
            Kind::Buffer { address } => {
                // The buffers are those of the job that timed out, so they are in its ring's format.
                let section = match self.bytes.len() {
                    _ if timed_out.is_some_and(|name| !ring::holds_pm4(name)) => skipped(Skipped::NotPm4),
                    0 => skipped(Skipped::Unavailable),
                    _ => Section::words(&self.name, self.bytes),
                };
                Section { location: Some(Location { vmid: None, address }), ..section }
            }
        }
    }
}

fn value_of(line: &str) -> &str {
    line.rsplit(':').next().unwrap_or(line).trim()
}

/// A minor version that the specs do not list is taken for the nearest below it.
fn generation(major: &str, minor: &str) -> Option<Gen> {
    let major = major.trim_start_matches(['v', 'V']);
    let mut minors = (0..=minor.parse::<u8>().ok()?).rev();
    minors.find_map(|minor| FORMAT.generation(&format!("gfx{major}.{minor}"))).and_then(Gen::from_index)
}
