//! The first line of a dump, which says what its records are.

use crate::Format;
use crate::capture::dialect::Dialect;
use crate::capture::dump::VERSION;
use crate::capture::error::Error;
use crate::capture::kind::FileKind;
use crate::capture::options::Options;
use crate::json::{Json, check_keys, integer};

const KEYS: [&str; 8] = ["format", "gen", "layout", "engine", "version", "part_of", "facts", "sections"];

pub(super) struct Heading {
    pub dialect: Dialect,
    /// The format of the records that these hold.
    pub inner: Option<&'static Format>,
    pub version: u64,
    /// What the records were taken from, if that held more.
    pub part_of: Option<String>,
}

impl Heading {
    /// `options` win over the line. A `section` may have a format of its own.
    pub fn read(line: &Json<'_>, kinds: &[FileKind], options: &Options, section: Option<&str>) -> Result<Self, Error> {
        if line.get("format").as_str().is_none() {
            return Err(Error::Usage("a dump starts with a line that gives its `format`".into()));
        }
        let version = match line.get("version") {
            Json::Null => VERSION,
            given => match integer(given).and_then(|version| u64::try_from(version).ok()) {
                Some(version @ 1..=VERSION) => version,
                _ => {
                    let problem = format!("the dump is from a newer gpuspec; this one reads up to version {VERSION}");
                    return Err(Error::Usage(problem));
                }
            },
        };
        check_keys(line, &KEYS).map_err(|error| Error::Usage(error.to_string()))?;
        let own = match (line.get("sections").as_array().unwrap_or_default(), section) {
            ([only], None) => Some(only),
            (sections, _) => sections.iter().find(|own| section.is_some() && own.get("name").as_str() == section),
        };
        let said = own.filter(|own| own.get("format").as_str().is_some()).unwrap_or(line);

        let kind = FileKind::named(kinds, said.get("format").as_str().unwrap_or_default())?;
        let spec_of = |built_in| options.specs.of_version(built_in, version);
        let part_of = line.get("part_of").as_str().map(String::from);
        let dialect = dialect(spec_of(kind.spec)?, said, options)?;
        Ok(Self { dialect, inner: kind.inner.map(spec_of).transpose()?, version, part_of })
    }
}

fn dialect(spec: &'static Format, said: &Json<'_>, options: &Options) -> Result<Dialect, Error> {
    let text = |key, given: &Option<String>| given.clone().or_else(|| said.get(key).as_str().map(String::from));
    let names = Options {
        generation: text("gen", &options.generation),
        layout: text("layout", &options.layout),
        engine: text("engine", &options.engine),
        ..Options::default()
    };
    if names.generation.is_some() && spec.generations.is_empty() {
        return Err(Error::Usage(format!("{} has no generations", spec.name)));
    }
    let layout = (spec.stream.is_none() || names.layout.is_some()).then(|| names.required_layout(spec)).transpose()?;
    let generation = match layout {
        Some(_) => names.generation(spec)?.unwrap_or_default(),
        None => names.required_generation(spec)?,
    };
    let dialect = Dialect { spec, generation, engine: names.engine(spec)?, layout };
    dialect.stream().map(|_| dialect)
}
