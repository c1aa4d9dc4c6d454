//! The steps of the page's memory picture (docs/trace.md).
//!
//! At each step `watch` finds the changes to memory. `scene` applies them to a copy, from which `paint` makes cells and
//! `canvas` writes those that differ. In a long run the changes wait in a queue, and the oldest are applied unpainted,
//! so that the middle costs little and the last steps are still at hand.

mod arrows;
mod canvas;
mod cell;
mod change;
mod ids;
mod image;
mod library;
mod paint;
mod scene;
mod watch;

use alloc::collections::VecDeque;
use alloc::format;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering};

use self::canvas::{Canvas, Snapshot};
pub use self::cell::State;
pub use self::change::{Change, Mark, View};
use self::watch::Watch;
use crate::json::{Json, Value};
use crate::record::{frames, journal};
use crate::trace::{Event, Sink};

const FIRST_STEPS: usize = 20_000;
const LAST_STEPS: usize = 5000;
/// These are kept before a fault in the middle, and at the end however large the picture is.
const FEW_STEPS: usize = 30;
const MOST_FAULTS: usize = 20;
/// For each end of the run: the bytes of its steps, with one more for each cell that is painted in vain.
const MOST_EFFORT: usize = 8 << 20;
const MOST_BYTES_WAITING: usize = 64 << 20;
const MOST_CHANGES_WAITING: usize = 10_000;
/// After about two seconds of watching, a line that runs again and again gets a step only now and then.
const MOST_WORK: usize = 200_000_000;
const RARE_RUNS: u32 = 50;

static IS_SAMPLING: AtomicBool = AtomicBool::new(false);
static RUNS: [AtomicU32; 1 << 12] = [const { AtomicU32::new(0) }; _];
static PASSED_OVER: AtomicUsize = AtomicUsize::new(0);

/// Whether the line that this thread is at gets a step now. It takes no lock, and a count that threads spoil is harmless.
pub fn wants_step() -> bool {
    if !IS_SAMPLING.load(Ordering::Relaxed) {
        return true;
    }
    let runs = &RUNS[frames::here().map_or(0, |site| core::ptr::from_ref(site).addr() / 4) % RUNS.len()];
    let count = runs.load(Ordering::Relaxed).saturating_add(1);
    runs.store(count, Ordering::Relaxed);
    let is_wanted = count < RARE_RUNS || count.is_power_of_two();
    PASSED_OVER.store(PASSED_OVER.load(Ordering::Relaxed) + usize::from(!is_wanted), Ordering::Relaxed);
    is_wanted
}

pub struct Picture {
    sink: Sink,
    watch: Watch,
    canvas: Canvas,
    written: usize,
    effort: usize,
    waiting: VecDeque<Step>,
    waiting_bytes: usize,
    /// Since the last step that was written.
    skipped: usize,
    faults: usize,
    /// With the picture as it then was.
    first_fault: Option<(Event, Snapshot)>,
    /// The last step, if it was a fault.
    fresh_fault: Option<Event>,
}

struct Step {
    event: Event,
    changes: Vec<Change>,
    /// The steps just before it that were never taken.
    passed_over: usize,
}

impl Step {
    fn weight(&self) -> usize {
        self.changes.iter().map(Change::weight).sum()
    }
}

impl Picture {
    pub fn new(sink: Sink) -> Self {
        journal::open();
        let (watch, canvas, waiting) = Default::default();
        Self {
            sink,
            watch,
            canvas,
            written: 0,
            effort: 0,
            waiting,
            waiting_bytes: 0,
            skipped: 0,
            faults: 0,
            first_fault: None,
            fresh_fault: None,
        }
    }

    /// What only the trace knows. It shows at the next step.
    pub fn note(&mut self, change: Change) {
        // Most of what so many changes tell is long out of date.
        if self.watch.notes.len() == MOST_CHANGES_WAITING {
            self.watch.notes.drain(..MOST_CHANGES_WAITING / 2);
        }
        self.watch.notes.push(change);
    }

    pub fn end_thread(&mut self, thread: usize) {
        self.watch.end_thread(thread);
    }

    pub fn step(&mut self, event: Event, thread: usize) {
        let is_fault = event.kind == "fault" && self.faults < MOST_FAULTS;
        self.fresh_fault = is_fault.then(|| event.clone());
        self.watch.look(thread);
        event.about.iter().filter(|_| is_fault).for_each(|&(address, _)| self.watch.recall(address));
        IS_SAMPLING.store(self.watch.work > MOST_WORK, Ordering::Relaxed);
        let changes = core::mem::take(&mut self.watch.changes);
        let step = Step { event, changes, passed_over: PASSED_OVER.swap(0, Ordering::Relaxed) };
        let first_fault = (is_fault && self.faults == 0).then(|| step.event.clone());
        self.faults += usize::from(is_fault);
        self.waiting_bytes += step.weight();
        self.waiting.push_back(step);
        if is_fault || (self.written < FIRST_STEPS && self.effort < MOST_EFFORT) {
            self.skip_all_but(FEW_STEPS);
            self.write_waiting();
        }
        while self.waiting.len() > LAST_STEPS
            || (self.waiting_bytes > MOST_BYTES_WAITING && self.waiting.len() > FEW_STEPS)
        {
            self.skip_all_but(self.waiting.len() - 1);
        }
        if let Some(event) = first_fault {
            let picture = self.canvas.snapshot(&event.about);
            self.first_fault = Some((event, picture));
        }
    }

    /// A program that has gone on after a fault, and ended without a crash, gets that fault again as its last step.
    pub fn finish(mut self, last: Event, thread: usize) {
        let (is_crash, output) = (last.kind == "crash", last.output);
        let last = if is_crash { self.explained(last) } else { last };
        self.step(last, thread);
        self.effort = 0;
        self.write_waiting();
        if let Some((fault, picture)) = self.first_fault.filter(|_| !is_crash) {
            let mut json = Json::default();
            let event = Event { text: format!("back at the first fault: {}", fault.text), output, ..fault };
            event.write(&mut json, |json| self.canvas.go_back_to(&picture, json));
            self.sink.write(&json.text);
        }
    }

    /// A fault says more than the crash that it leads to.
    fn explained(&mut self, mut crash: Event) -> Event {
        if let Some(fault) = self.fresh_fault.take() {
            crash = Event { kind: crash.kind, output: crash.output, ..fault };
        }
        let first = self.first_fault.as_ref().map(|(fault, _)| fault).filter(|fault| fault.text != crash.text);
        crash.notes.extend(first.and_then(|fault| Some((fault.site?, format!("the first fault: {}", fault.text)))));
        crash
    }

    fn next_waiting(&mut self) -> Option<Event> {
        let step = self.waiting.pop_front()?;
        self.waiting_bytes -= step.weight();
        self.skipped += step.passed_over;
        step.changes.into_iter().for_each(|change| self.canvas.scene.apply(change));
        Some(step.event)
    }

    fn skip_all_but(&mut self, count: usize) {
        while self.waiting.len() > count && self.next_waiting().is_some() {
            self.skipped += 1;
        }
    }

    fn write_waiting(&mut self) {
        let mut json = Json::default();
        while let Some(event) = self.next_waiting() {
            let start = json.text.len();
            if let skipped @ 1.. = core::mem::take(&mut self.skipped) {
                let text = format!("{} left out", crate::value::counted(skipped, "step"));
                let cut = Event { site: event.site, output: event.output, ..Event::new("cut", text) };
                cut.write(&mut json, |json| {
                    json.pair("skipped", Value::Number(skipped));
                    self.effort += self.canvas.publish(&[], json);
                });
            }
            event.write(&mut json, |json| self.effort += self.canvas.publish(&event.about, json));
            (self.written, self.effort) = (self.written + 1, self.effort + json.text.len() - start);
            if self.effort > MOST_EFFORT {
                self.skip_all_but(FEW_STEPS);
            }
        }
        self.sink.write(&json.text);
    }
}
