//! Finds a recording's metric set in a file or a folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use gpuspec::capture::Input;
use gpuspec::perf::Source;
use gpuspec::perf::metrics::{Fit, MetricSet};
use gpuspec::text::{did_you_mean, printable};

use crate::input::name_of;
use crate::status;

const EXTENSIONS: [&str; 3] = [".xml", ".xml.zst", ".xml.gz"];
/// How many names of sets or platforms a message lists.
const MAX_LISTED: usize = 30;

/// A set, and how it was found.
pub struct Found {
    pub set: MetricSet,
    pub path: PathBuf,
    pub fit: Fit,
}

/// What a look through the files has turned up.
#[derive(Default)]
struct Search {
    namesakes: Vec<Found>,
    /// The other sets that could suit the recording.
    other_names: Vec<String>,
    unreadable: Option<anyhow::Error>,
}

/// The set called `asked`, or else the one that the recording names.
pub fn find(place: &Path, asked: Option<&str>, source: &Source<'_>) -> anyhow::Result<Found> {
    let name = asked.or(source.device().map(|device| &*device.metric_set));
    let mut search = Search::default();
    for path in files(place, source).with_context(|| name_of(place))? {
        match read(&path).with_context(|| name_of(&path)) {
            Ok(sets) => sets.into_iter().for_each(|set| search.add(set, &path, name, source)),
            Err(error) if place.is_dir() => drop(search.unreadable.get_or_insert(error)),
            Err(error) => return Err(error),
        }
        if search.namesakes.iter().any(|found| found.fit == Fit::Exact) {
            break;
        }
    }
    let Some(name) = name else {
        let choices = listed(search.other_names);
        return Err(status::usage(format!("the file does not say its metric set; give --set with one of {choices}")));
    };
    search.choose(name, place, asked.is_some(), source)
}

/// The files to read, the likeliest first.
fn files(place: &Path, source: &Source<'_>) -> anyhow::Result<Vec<PathBuf>> {
    if !place.is_dir() {
        return Ok(vec![place.into()]);
    }
    let lower = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let chipset = source.platform().map(|platform| platform.chipset.to_lowercase()).unwrap_or_default();
    let mut paths = place.read_dir()?.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<_>>>()?;
    paths.retain(|path| path.is_file() && EXTENSIONS.iter().any(|extension| lower(path).ends_with(extension)));
    paths.sort_by_cached_key(|path| (!lower(path).contains(&chipset), path.clone()));
    if paths.is_empty() { Err(status::usage("the folder has no .xml files")) } else { Ok(paths) }
}

fn read(path: &Path) -> anyhow::Result<Vec<MetricSet>> {
    let file = Input::open(path)?.read_whole()?;
    file.failure.map_or(Ok(()), Err)?;
    Ok(MetricSet::read_all(&file.bytes)?)
}

impl Search {
    fn add(&mut self, set: MetricSet, path: &Path, name: Option<&str>, source: &Source<'_>) {
        let fit = set.fit(source);
        if name.is_some_and(|name| name.trim().eq_ignore_ascii_case(&set.symbol_name)) {
            self.namesakes.push(Found { set, path: path.into(), fit });
        } else if fit >= Fit::Unknown {
            self.other_names.push(set.symbol_name);
        }
    }

    /// Asking for a set by name overrules its platform, if there is only one to choose.
    fn choose(mut self, name: &str, place: &Path, asked: bool, source: &Source<'_>) -> anyhow::Result<Found> {
        let best = self.namesakes.iter().map(|found| found.fit).max();
        self.namesakes.retain(|found| Some(found.fit) == best);
        self.namesakes
            .dedup_by(|later, first| later.set.chipset == first.set.chipset && later.set.uuid == first.set.uuid);
        let (shown, place) = (printable(name), name_of(place));
        let chipsets = listed(self.namesakes.iter().map(|found| found.set.chipset.clone()).collect());
        let problem = match (best, self.namesakes.len()) {
            (Some(Fit::Uuid | Fit::Exact), _) | (Some(Fit::Platform | Fit::Unknown), 1) => None,
            (Some(Fit::OtherPlatform), 1) if asked => None,
            (Some(Fit::OtherPlatform), _) => {
                let ours = source.platform().map_or("", |platform| platform.chipset);
                Some(format!("{place} has the metric set `{shown}` for {chipsets}, but not for this GPU, {ours}"))
            }
            (Some(Fit::OtherLayout), _) => {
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
                Err(anyhow!("{problem}; it may be in a file that cannot be read: {error:#}"))
            }
            (Some(problem), None) => Err(status::usage(problem)),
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
