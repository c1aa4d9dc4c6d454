//! Faults, and the ways in which a run ends: by `exit`, by a crash, or because its recorder stops it.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ffi::c_int;
use core::sync::atomic::{AtomicBool, Ordering};

use super::sink::Output;
use super::{Event, IS_ON, MAKES_STEPS, TRACE, Trace, hook};
use crate::fault::{self, Fault};
use crate::picture::State;
use crate::record::{frames, journal, statics};
use crate::value::counted;
use crate::{crash, lock, system, thread};

/// What `glassc explain --run` sends at its limits.
const TIME_IS_UP: c_int = 24;
const MOST_LEAKS_RECALLED: usize = 3;

static IS_ASKED_TO_STOP: AtomicBool = AtomicBool::new(false);

unsafe extern "C" {
    safe fn __cxa_atexit(function: extern "C" fn(), argument: usize, module: usize) -> c_int;
    safe fn usleep(microseconds: u32) -> c_int;
}

/// What is registered first runs last, after the destructors of the program's static objects.
pub fn prepare() {
    fault::deliver_to(|fault| {
        // The trace warns of that in its own words, but a picture ends on its first fault.
        if fault.topic != fault::Topic::DeleteThroughBase || MAKES_STEPS.load(Ordering::Relaxed) {
            hook(|trace| trace.say(event_of("fault", fault)));
        }
    });
    crash::deliver_to(on_signal);
    __cxa_atexit(at_exit, 0, 0);
    if MAKES_STEPS.load(Ordering::Relaxed) {
        crash::watch(TIME_IS_UP);
        // The picture is of one process.
        system::__register_atfork(None, None, Some(fall_silent), 0);
    }
}

extern "C" fn fall_silent() {
    IS_ON.store(false, Ordering::Relaxed);
    journal::close();
}

pub fn event_of(kind: &'static str, fault: &Fault) -> Event {
    let about = fault.address.into_iter().map(|address| (address, None)).collect();
    Event { site: fault.site, notes: fault.notes.clone(), about, ..Event::new(kind, fault.message.clone()) }
}

extern "C" fn at_exit() {
    hook(|trace| {
        trace.thread().depth = 0;
        let leaks = trace.leaks();
        leaks.iter().for_each(|leak| trace.tell(leak.clone()));
        let unknown = trace.objects.wanted.iter().filter(|&(_, &is_found)| !is_found);
        let warnings: Vec<_> =
            unknown.map(|(name, _)| format!("warning: the program uses no class named {name}")).collect();
        warnings.into_iter().for_each(|text| trace.say(Event { site: None, ..Event::new("warning", text) }));
        for variable in statics::all() {
            let ended = variable.ty.filter(|ty| ty.has_destructor());
            ended.into_iter().for_each(|ty| trace.mark(variable.address, ty, State::Destroyed.into()));
        }
        trace.finish(end_with(&leaks));
    });
}

fn end_with(leaks: &[Event]) -> Event {
    let count = if leaks.is_empty() { String::new() } else { format!(", with {}", counted(leaks.len(), "leak")) };
    let first = || leaks.iter().take(MOST_LEAKS_RECALLED);
    Event {
        notes: first().filter_map(|leak| Some((leak.site?, leak.text.clone()))).collect(),
        about: first().flat_map(|leak| leak.about.clone()).collect(),
        ..Event::new("end", format!("the program ends{count}"))
    }
}

/// Says whether the program is to end now. A hook that is under way first runs to its end, unless it is what crashed.
fn on_signal(signal: c_int, fault: Option<Fault>) -> bool {
    if signal == TIME_IS_UP && thread::current().is_tracing.get() {
        IS_ASKED_TO_STOP.store(true, Ordering::Relaxed);
        return false;
    }
    if !IS_ON.swap(false, Ordering::Relaxed) {
        return true;
    }
    // This thread may hold any lock. The others leave their hooks meanwhile, and begin no new one.
    usleep(5000);
    lock::break_all();
    TRACE.with(|trace| {
        let Some(trace) = trace else { return };
        let crash = |text: &str| Event::new("crash", text.into());
        let event = match (signal, &fault) {
            (_, Some(fault)) => event_of("crash", fault),
            (TIME_IS_UP, _) => crash("the program is stopped here"),
            (crash::ABORT, _) if trace.thread().exception.is_uncaught => {
                crash(&format!("nothing catches the {}, so the program aborts", trace.thread().exception.type_name))
            }
            (crash::ABORT, _) if let Some(site) = frames::here() => {
                crash(&format!("the program aborts, in '{}'", site.text()))
            }
            (crash::ABORT, _) => crash("the program aborts"),
            _ => crash("the program crashes"),
        };
        if matches!(trace.output, Output::Steps(_)) { trace.finish(event) } else { trace.say(event) }
    });
    true
}

pub fn stop_if_asked() {
    if IS_ASKED_TO_STOP.load(Ordering::Relaxed) && on_signal(TIME_IS_UP, None) {
        system::raise(TIME_IS_UP);
    }
}

impl Trace {
    /// Only a picture has a last step.
    fn finish(&mut self, last: Event) {
        let (output, number) = (self.output.flush_program(self.threads.len() == 1), self.thread_number());
        if let Output::Steps(picture) = core::mem::replace(&mut self.output, Output::Closed) {
            picture.finish(Event { output, ..last }, number);
        }
    }
}
