//! Finds a recording's metric set in a file or a folder.

use std::path::{Path, PathBuf};

use super::{MetricSet, SetFit};
use crate::capture::{Error, Input};
use crate::perf::Source;
use crate::text::{did_you_mean, printable};

const EXTENSIONS: [&str; 3] = [".xml", ".xml.zst", ".xml.gz"];
/// How many names of sets or platforms a message lists.
const MAX_LISTED: usize = 30;

/// A set, and how it was found.
#[derive(Clone, Debug)]
pub struct FoundSet {
    /// The set.
    pub set: MetricSet,
    /// The file that has it.
    pub path: PathBuf,
    /// How well it suits the source.
    pub fit: SetFit,
}

/// What a look through the files has turned up.
#[derive(Default)]
struct SetSearch {
    namesakes: Vec<FoundSet>,
    /// The other sets that could suit the recording.
    other_names: Vec<String>,
    unreadable: Option<Error>,
}

impl MetricSet {
    /// Finds, in a file or a folder, the set called `asked`, or else the one that the recording names.
    /// A source that does not know its platform takes the set's.
    pub fn find(place: &Path, asked: Option<&str>, source: &mut Source<'_>) -> Result<FoundSet, Error> {
        let name = asked.or(source.device().map(|device| &*device.metric_set));
        let mut search = SetSearch::default();
        for path in files(place, source).map_err(|error| within(place, error))? {
            match read(&path).map_err(|error| within(&path, error)) {
                Ok(sets) => search.add(sets, &path, name, source),
                Err(error) if place.is_dir() => search.unreadable = search.unreadable.or(Some(error)),
                Err(error) => return Err(error),
            }
            if search.namesakes.iter().any(|found| found.fit == SetFit::Exact) {
                break;
            }
        }
        let Some(name) = name else {
            let choices = listed(search.other_names);
            return Err(Error::Usage(format!(
                "the file does not say its metric set; give --set with one of {choices}"
            )));
        };
        let found = search.choose(name, place, asked.is_some(), source)?;
        if let Some(platform) = found.set.platform() {
            source.assume(platform);
        }
        Ok(found)
    }
}

fn within(path: &Path, error: Error) -> Error {
    let message = format!("{}: {error}", printable(&path.to_string_lossy()));
    if matches!(error, Error::Usage(_)) { Error::Usage(message) } else { Error::Invalid(message) }
}

/// The files to read, the likeliest first.
fn files(place: &Path, source: &Source<'_>) -> Result<Vec<PathBuf>, Error> {
    if !place.is_dir() {
        return Ok(vec![place.into()]);
    }
    let lower = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let chipset = source.platform().map(|platform| platform.chipset.to_lowercase()).unwrap_or_default();
    let mut paths = place.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, Error>>()?;
    paths.retain(|path| path.is_file() && EXTENSIONS.iter().any(|extension| lower(path).ends_with(extension)));
    paths.sort_by_cached_key(|path| (!lower(path).contains(&chipset), path.clone()));
    if paths.is_empty() { Err(Error::Usage("the folder has no .xml files".into())) } else { Ok(paths) }
}

fn read(path: &Path) -> Result<Vec<MetricSet>, Error> {
    let file = Input::open(path)?.read_whole()?;
    let sets = MetricSet::read_all(&file.bytes);
    file.finish()?;
    sets.map_err(|error| Error::Invalid(error.to_string()))
}

impl SetSearch {
    fn add(&mut self, sets: Vec<MetricSet>, path: &Path, name: Option<&str>, source: &Source<'_>) {
        for set in sets {
            let fit = set.fit(source);
            if name.is_some_and(|name| name.trim().eq_ignore_ascii_case(&set.symbol_name)) {
                self.namesakes.push(FoundSet { set, path: path.into(), fit });
            } else if fit >= SetFit::Unknown {
                self.other_names.push(set.symbol_name);
            }
        }
    }

    /// Asking for a set by name overrules its platform, if there is only one to choose.
    fn choose(mut self, name: &str, place: &Path, asked: bool, source: &Source<'_>) -> Result<FoundSet, Error> {
        let best = self.namesakes.iter().map(|found| found.fit).max();
        self.namesakes.retain(|found| Some(found.fit) == best);
        self.namesakes
            .dedup_by(|later, first| later.set.chipset == first.set.chipset && later.set.uuid == first.set.uuid);
        let (shown, place) = (printable(name), printable(&place.to_string_lossy()).to_string());
        let chipsets = listed(self.namesakes.iter().map(|found| found.set.chipset.clone()).collect());
        let problem = match (best, self.namesakes.len()) {
            (Some(SetFit::Uuid | SetFit::Exact), _) | (Some(SetFit::Platform | SetFit::Unknown), 1) => None,
            (Some(SetFit::OtherPlatform), 1) if asked => None,
            (Some(SetFit::OtherPlatform), _) => {
                let ours = source.platform().map_or("", |platform| platform.chipset);
                Some(format!("{place} has the metric set `{shown}` for {chipsets}, but not for this GPU, {ours}"))
            }
            (Some(SetFit::OtherLayout), _) => {
                Some(format!("the metric set `{shown}` in {place} is not for reports of {}", source.layout().name()))
            }
            (Some(_), count) => Some(format!(
                "{place} has {count} metric sets called `{shown}` (for {chipsets}) and none has the file's UUID; give the right file"
            )),
            (None, _) => {
                let hint = did_you_mean(name, self.other_names.iter().map(|name| &**name));
                let others = listed(self.other_names);
                Some(format!("{place} has no metric set `{shown}` (for this GPU it has {others}){}", printable(&hint)))
            }
        };
        match (problem, self.unreadable) {
            (None, _) => Ok(self.namesakes.swap_remove(0)),
            (Some(problem), Some(error)) => {
                Err(Error::Invalid(format!("{problem}; it may be in a file that cannot be read: {error}")))
            }
            (Some(problem), None) => Err(Error::Usage(problem)),
        }
    }
}

fn listed(mut names: Vec<String>) -> String {
    names.sort();
    names.dedup();
    let shown = printable(&names[..names.len().min(MAX_LISTED)].join(", ")).to_string();
    match names.len() {
        0 => "none".into(),
        1..=MAX_LISTED => shown,
        count => format!("{shown} and {} more", count - MAX_LISTED),
    }
}
