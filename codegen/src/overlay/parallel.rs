//! Parses many files at once.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use crate::syntax::{self, File};
use crate::{Diagnostics, Source};

/// Parsing takes most of the start-up time, so the files are shared out among threads.
pub(super) fn load_all(sources: &[Source], errors: &mut Diagnostics) -> Option<Vec<File>> {
    let mut order: Vec<_> = sources.iter().enumerate().collect();
    order.sort_by_key(|(_, source)| std::cmp::Reverse(source.text.len()));
    let next = AtomicUsize::new(0);
    let work = || {
        let mut errors = Diagnostics::new(sources);
        let jobs = std::iter::from_fn(|| order.get(next.fetch_add(1, Ordering::Relaxed)));
        let files: Vec<_> = jobs.map(|&(index, source)| (index, syntax::load(source, &mut errors))).collect();
        errors.is_empty().then_some(files)
    };
    let threads = thread::available_parallelism().map_or(1, usize::from).min(8);
    let loaded: Option<Vec<_>> = thread::scope(|scope| {
        let others: Vec<_> = (1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work)).collect();
        let own = work();
        others.into_iter().map(|other| other.join().ok().flatten()).chain([own]).collect()
    });
    let Some(loaded) = loaded else {
        // Again in order, for the messages.
        for source in sources {
            syntax::load(source, errors);
        }
        return None;
    };
    let mut files: Vec<_> = loaded.into_iter().flatten().collect();
    files.sort_by_key(|&(index, _)| index);
    files.into_iter().map(|(_, file)| file).collect()
}
