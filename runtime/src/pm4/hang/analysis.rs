//! Puts the evidence of a file together.

use super::fault::{self, JobIdentity, PageSearch};
use super::job::Clues;
use super::queue::RunTotals;
use super::queue_registers::{Fetch, QueueBlocks, QueueRegisters};
use super::report::{HangOptions, HangReport, QueueProgress, QueueReport};
use super::ring_outline::RingOutline;
use super::runs::{Runs, hung_section};
use super::status;
use super::verdict::{HangFindings, NamedFinding};
use crate::capture::{Error, Options, Survey};
use crate::pm4::execution::{Execution, FramedFile};
use crate::pm4::forms::{Contents, HardwareQueue, Incident, Language, RegisterDecoder, Timeout};
use crate::pm4::{FORMAT, names};
use crate::{Certainty, Format, Gens};

const MOST_TIMEOUTS: usize = 256;

impl HangReport {
    /// Works out where `contents` hung. Only a file with packets needs its generation.
    pub fn new(mut contents: Contents, options: &Options, hang_options: HangOptions) -> Result<Self, Error> {
        let (spec, generation) = (options.specs.get(&FORMAT)?, contents.generation(options)?);
        let has_packets = contents.sections.iter().any(|section| section.skipped().is_none());
        let has_answer = contents.incident.has_news() || !contents.named_packets.is_empty();
        let framers = if has_packets || !has_answer { Some(contents.framers(options)?) } else { None };
        let program = framers.as_ref().map(|framers| FramedFile { contents: &contents, framers });

        let incident = &contents.incident;
        let gens = generation.map(|known| Gens::from_iter([known.into()])).or(incident.driver_generations());
        let gens = gens.unwrap_or(spec.gens());
        let (decoder, blocks) = (RegisterDecoder::new(spec, gens), QueueBlocks::of(incident));
        let registers = blocks.as_ref().map(QueueBlocks::read).unwrap_or_default();
        let ring = program.and_then(|program| RingOutline::of(program, hung_section(&contents)?));
        let timeout = timeout(incident, ring.as_ref());
        let pointer = ring.as_ref().and_then(|ring| read_pointer(&contents, ring, &registers));
        let clues = Clues { contents: &contents, ring: ring.as_ref(), pointer, registers: &registers, timeout };

        let mut verdict = HangFindings {
            generation: generation.map(|known| known.name()),
            graphics_version: incident
                .graphics_version
                .map(|[major, minor, revision]| format!("{major}.{minor}.{revision}")),
            kernel: incident.kernel.clone(),
            process: incident.process.clone().or(timeout.and_then(|timeout| timeout.process.clone())),
            timeout: timeout
                .cloned()
                .or(incident.ring().map(|ring| Timeout { ring: ring.into(), ..Timeout::default() })),
            named_work: named_work(&contents, spec),
            busy: status::busy_units(incident, blocks.as_ref(), &decoder),
            last_headers: status::last_headers(&registers, spec, gens),
            evidence: incident.complaints.iter().map(|line| format!("the log says: {line}")).collect(),
            ..HangFindings::default()
        };
        let job = clues.failed_job(&mut verdict.evidence);
        verdict.buffer = clues.buffer(job.as_ref(), &mut verdict.evidence);
        let vmid = incident.vmid.or(verdict.buffer.as_ref().and_then(|buffer| buffer.vmid));
        let identity = JobIdentity { process: verdict.process.as_ref(), vmid };
        verdict.faults = fault::faults(incident, &decoder, identity, hang_options.limit);

        let page_search = verdict.faults.first().and_then(|fault| PageSearch::of(fault, hang_options.limit));
        let mut gathered = RunTotals { survey: Survey::default(), errors: Vec::new(), page_search };
        gathered.survey.doubts_generation = options.generation.is_some();
        let mut queues = Vec::new();
        if let Some(program) = program {
            let run = Execution::new(&contents, false);
            let mut runs = Runs { program, run, options: hang_options, gathered: &mut gathered };
            queues.extend(runs.hung(&clues, job.as_ref(), &mut verdict));
            queues.extend((0..contents.sections.len()).filter_map(|section| runs.other(section)));
        }
        let is_traced = |queue: &QueueReport| matches!(queue.progress, QueueProgress::TracePoints { .. });
        if let Some(id) = hang_options.trace_id.filter(|_| !queues.iter().any(is_traced)) {
            return Err(Error::Usage(format!("no trace point has the id {id}")));
        }
        if let (Some(fault), Some(search)) = (verdict.faults.first_mut(), gathered.page_search) {
            fault.pointers = search.found;
        }
        verdict.evidence.extend(gaps(&clues));

        let (notes, damage) = contents.findings(&gathered.survey, gathered.errors);
        Ok(Self { verdict, queues, registers: status::nonzero_registers(incident, &decoder), notes, damage })
    }
}

/// The log's timeout on the ring that hung. Of several, it is the one whose fence the ring has.
fn timeout<'a>(incident: &'a Incident, ring: Option<&RingOutline<'_>>) -> Option<&'a Timeout> {
    let on_ring = incident.timeouts.iter().filter(|timeout| Some(&*timeout.ring) == incident.ring());
    let has_fence = |timeout: &Timeout| ring?.fence_numbered(timeout.signaled?.wrapping_add(1));
    // A long log cannot be searched against a large ring in full.
    on_ring.take(MOST_TIMEOUTS).min_by_key(|timeout| (has_fence(timeout).is_none(), timeout.soft_recovered))
}

/// The packet at the ring's read pointer at the time of the hang.
fn read_pointer(contents: &Contents, ring: &RingOutline<'_>, registers: &QueueRegisters) -> Option<usize> {
    let section = &contents.sections[ring.section];
    // On gfx9 the rings `gfx_low` and `gfx_high` are copied into the one that the registers are about.
    let is_copied = section.name.ends_with("_low") || section.name.ends_with("_high");
    // A ring that is read after the reset is idle by then, unless the reset failed.
    let with_ring =
        section.pointers.filter(|_| !(contents.has_late_rings() && section.is_idle())).map(|pointers| pointers.read);
    ring.index_at(registers.read_pointer.filter(|_| !is_copied).or(with_ring)?)
}

/// The first draw, dispatch or wait after the last trace point of a listing with no words.
fn named_work(contents: &Contents, spec: &Format) -> Option<NamedFinding> {
    let has_tag = |name: &str, tags: &[&str]| {
        spec.records.iter().any(|record| record.label == name && tags.iter().any(|tag| record.has_tag(tag)))
    };
    let first = |tags| contents.named_packets.iter().find(|packet| has_tag(&packet.name, tags)).cloned();
    let likely = first(&[names::DRAW, names::DISPATCH, names::WAIT]).map(|packet| (Certainty::Likely, packet));
    let possible = || contents.named_packets.first().map(|packet| (Certainty::Possible, packet.clone()));
    likely.or_else(possible).map(|(certainty, packet)| NamedFinding { certainty, packet })
}

/// What the file lacks, and what else may bear on the hang.
fn gaps(clues: &Clues<'_>) -> Vec<String> {
    let (contents, incident) = (clues.contents, &clues.contents.incident);
    let mut gaps = Vec::new();
    if status::is_unreachable(incident) {
        gaps.push("GRBM_STATUS reads as all ones: the GPU was powered off or had left the bus".to_owned());
    }
    if let Some(inner) = clues.registers.inner {
        let (name, address) = (inner.named_by, inner.address);
        let place = inner
            .fetched_words
            .zip(inner.words)
            .map(|(some, all)| format!(", {some} of whose {all} words are fetched"));
        gaps.push(format!("{name} names a second-level buffer at {address:#x}{}", place.unwrap_or_default()));
    }
    if !contents.named_packets.is_empty() {
        gaps.push(
            "the listing marks the last trace point reached, but has no words to give state or addresses".to_owned(),
        );
    }
    match incident.ring() {
        Some(ring) if Language::of_ring(ring) == Language::Other => {
            gaps.push(format!("the commands of {ring} are not read"))
        }
        Some(ring) if clues.ring.is_none() && !contents.is_listing() => {
            gaps.push(format!("the file lacks the words of {ring}, so it does not show what is pending there"));
        }
        _ if contents.has_late_rings() => {
            gaps.push("this kernel reads the rings after the reset, so their own pointers are from later".to_owned());
        }
        _ => {}
    }
    let graphics = QueueBlocks::new(incident, HardwareQueue::FIRST_GRAPHICS).read().buffer;
    let is_unfinished = |fetch: &&Fetch| fetch.fetched_words < fetch.words;
    if let Some(fetch) = graphics.as_ref().filter(is_unfinished)
        && clues.registers.buffer.is_none_or(|own| own.address != fetch.address)
    {
        gaps.push(format!("the graphics queue, which did not time out, was part-way through {:#x}", fetch.address));
    }
    if incident.timeouts.len() > 1 {
        gaps.push(format!("the log has {} timeouts; later ones often follow from the first", incident.timeouts.len()));
    }
    gaps
}
