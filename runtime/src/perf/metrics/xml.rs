//! Reads the metric-set files of IGT and Mesa.

use crate::text::printable;
use quick_xml::events::{BytesStart, Event};

/// One programming of the OA unit, and the metrics that it gives.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MetricSet {
    /// The name that recordings use.
    pub symbol_name: String,
    /// The platform that the set is for.
    pub chipset: String,
    /// The UUID of the programming.
    pub uuid: String,
    /// The kind of report that it needs, such as `576B_PEC64LL`. Empty for the platform's usual one.
    pub oa_format: String,
    /// Its metrics, which the XML calls counters.
    pub definitions: Vec<Definition>,
}

/// A metric as the XML gives it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Definition {
    /// The name that equations and output use.
    pub symbol_name: String,
    /// What it measures.
    pub description: String,
    /// Its unit.
    pub units: String,
    /// `uint64`, `float` or the like.
    pub data_type: String,
    /// Its value, in postfix notation.
    pub equation: String,
    /// An equation that is 0 for devices that lack the metric. Empty if all have it.
    pub availability: String,
    /// The line of the file on which it starts.
    pub line: usize,
}

/// A file that is not well-formed XML.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {}", printable(.cause))]
pub struct XmlError {
    /// Where reading stopped.
    pub line: usize,
    /// Why.
    pub cause: String,
}

impl MetricSet {
    /// Every set in a file of UTF-8 or, with a byte-order mark, UTF-16.
    pub fn read_all(file: &[u8]) -> Result<Vec<Self>, XmlError> {
        let (text, ..) = encoding_rs::UTF_8.decode(file);
        let mut parser = SetReader { reader: quick_xml::Reader::from_str(&text), text: &text, counted: 0, line: 1 };
        parser.sets().map_err(|cause| XmlError { line: parser.line, cause })
    }

    /// The size of the reports that the set needs, where it says.
    pub fn report_size(&self) -> Option<usize> {
        self.oa_format.split_once("B_")?.0.parse().ok()
    }
}

struct SetReader<'a> {
    reader: quick_xml::Reader<&'a [u8]>,
    text: &'a str,
    /// How much of the text `line` accounts for.
    counted: usize,
    line: usize,
}

impl SetReader<'_> {
    fn sets(&mut self) -> Result<Vec<MetricSet>, String> {
        let (mut sets, mut depth) = (Vec::new(), 0usize);
        loop {
            self.count_lines();
            match self.reader.read_event().map_err(|error| error.to_string())? {
                Event::Start(element) => {
                    depth += 1;
                    self.add(&element, &mut sets)?;
                }
                Event::Empty(element) => self.add(&element, &mut sets)?,
                Event::End(_) => depth = depth.saturating_sub(1),
                Event::Eof if depth > 0 => return Err("the file ends inside an element".into()),
                Event::Eof => return Ok(sets),
                _ => {}
            }
        }
    }

    fn count_lines(&mut self) {
        let position = self.reader.buffer_position() as usize;
        let passed = self.text.as_bytes().get(self.counted..position).unwrap_or_default();
        self.line += passed.iter().filter(|&&byte| byte == b'\n').count();
        self.counted = position;
    }

    fn add(&self, element: &BytesStart<'_>, sets: &mut Vec<MetricSet>) -> Result<(), String> {
        match (element.name().as_ref(), sets.last_mut()) {
            ("set", _) => {
                let [symbol_name, chipset, uuid, oa_format] =
                    attributes(element, ["symbol_name", "chipset", "hw_config_guid", "oa_format"])?;
                sets.push(MetricSet { symbol_name, chipset, uuid, oa_format, definitions: Vec::new() });
            }
            ("counter", Some(set)) => set.definitions.push(self.definition(element)?),
            _ => {}
        }
        Ok(())
    }

    fn definition(&self, element: &BytesStart<'_>) -> Result<Definition, String> {
        let [symbol_name, description, units, data_type, equation, availability] =
            attributes(element, ["symbol_name", "description", "units", "data_type", "equation", "availability"])?;
        if symbol_name.is_empty() {
            return Err("the counter has no symbol_name".into());
        }
        Ok(Definition { symbol_name, description, units, data_type, equation, availability, line: self.line })
    }
}

/// The values of the attributes called `names`. Those that are missing are empty.
fn attributes<const N: usize>(element: &BytesStart<'_>, names: [&str; N]) -> Result<[String; N], String> {
    let mut values = [const { String::new() }; N];
    for attribute in element.attributes() {
        let attribute = attribute.map_err(|error| error.to_string())?;
        if let Some(index) = names.iter().position(|&name| name == attribute.key.as_ref()) {
            let value = attribute.normalized_value(quick_xml::XmlVersion::Implicit1_0);
            values[index] = value.map_err(|error| error.to_string())?.trim().into();
        }
    }
    Ok(values)
}
