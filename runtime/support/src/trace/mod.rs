//! The narrator behind `--trace` (docs/trace.md). Lowering words each event; here the objects get their names and
//! values, and the event goes to the standard error, to a file of JSON, or to the picture as a step.

mod containers;
mod ending;
mod event;
mod exceptions;
mod leaks;
mod lives;
mod names;
mod objects;
mod sink;
mod symbols;
mod tables;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::arch::asm;
use core::sync::atomic::{AtomicBool, Ordering};

pub use self::event::Event;
use self::objects::Objects;
use self::sink::Output;
pub use self::sink::Sink;
pub use self::symbols::symbol_at;
pub use self::tables::{Table, function_at, table_holding};
use crate::lock::Lock;
use crate::picture::{self, Change, Mark};
use crate::record::frames;
use crate::site::Site;
use crate::types::{Text, Type};
use crate::value::{self, Live};
use crate::{system, thread};

static TRACE: Lock<Option<Trace>> = Lock::new(None);
/// No hook does anything before the start, or after the end.
static IS_ON: AtomicBool = AtomicBool::new(false);
static MAKES_STEPS: AtomicBool = AtomicBool::new(false);

pub struct Trace {
    output: Output,
    objects: Objects,
    /// By their numbers, from 1.
    threads: BTreeMap<usize, Thread>,
}

// SAFETY: its shared strings never leave the lock.
unsafe impl Send for Trace {}

/// What the trace knows of one thread.
#[derive(Default)]
struct Thread {
    lives: Vec<lives::Underway>,
    calls: Vec<containers::Call>,
    /// The indentation.
    depth: usize,
    /// What lowering has said about the event that comes next.
    arguments: Vec<String>,
    cause: Option<(usize, &'static str)>,
    is_in_library: bool,
    exception: exceptions::Exception,
    /// Of the last step, if that was a line, with the frame that it was in.
    line: Option<(&'static Site, usize)>,
}

/// The body of every hook. One that a signal handler of the program's reaches within another does nothing.
fn hook(work: impl FnOnce(&mut Trace)) {
    let thread = thread::current();
    // SAFETY: it only reads. If the stack is nearly full, it overflows here, and not with the trace half changed.
    unsafe { asm!("test byte ptr [rsp - 12288], 0", options(readonly)) };
    if !IS_ON.load(Ordering::Relaxed) || thread.is_tracing.replace(true) {
        return;
    }
    system::unnoticed(|| TRACE.with(|trace| trace.as_mut().map(work)));
    thread.is_tracing.set(false);
    ending::stop_if_asked();
}

/// Every traced unit calls it first.
#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_start() {
    if TRACE.with(|trace| trace.is_some()) {
        return;
    }
    Live::prepare();
    let output = system::unnoticed(Output::from_environment);
    MAKES_STEPS.store(matches!(output, Output::Steps(_)), Ordering::Relaxed);
    TRACE.with(|trace| *trace = Some(Trace { output, objects: Objects::default(), threads: BTreeMap::new() }));
    ending::prepare();
    IS_ON.store(true, Ordering::Relaxed);
}

/// A statement is about to run. Several on one line make one step, unless a loop has come round `again`.
#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_line(again: bool) {
    if MAKES_STEPS.load(Ordering::Relaxed) && picture::wants_step() {
        hook(|trace| {
            let Some(here) = frames::here().zip(frames::frames().next().map(|it| core::ptr::from_ref(it).addr()))
            else {
                return;
            };
            if again || !trace.thread().line.is_some_and(|(site, frame)| frame == here.1 && site.is_on_line_of(here.0))
            {
                trace.say(Event::new("line", String::new()));
                trace.thread().line = Some(here);
            }
        });
    }
}

/// With the result, if there is one.
#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_return(result: usize, ty: Option<&'static Type>) {
    if MAKES_STEPS.load(Ordering::Relaxed) && picture::wants_step() {
        hook(|trace| {
            let function = frames::frames().next().map_or("the function", |frame| frame.function.name());
            ty.into_iter().filter(|ty| !ty.is_users()).for_each(|ty| trace.note(Change::Made(result, ty)));
            let result = ty.map(|ty| trace.name_or_value(result, ty)).filter(|it| it != value::MORE);
            let result = result.map_or(String::new(), |result| format!(" {result}"));
            trace.say(Event::new("return", format!("{function} returns{result}")));
            trace.thread().line = None;
            let number = trace.thread_number();
            if let Output::Steps(picture) = &mut trace.output
                && number > 1
                && frames::frames().nth(1).is_none()
            {
                picture.end_thread(number);
            }
        });
    }
}

/// The library's code causes the next event.
#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_library() {
    hook(|trace| trace.thread().is_in_library = true);
}

/// An event about an object, and perhaps another. Its detail is the distance between them.
#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_event(
    kind: Text,
    pattern: Text,
    address: usize,
    ty: &'static Type,
    other_address: usize,
    other_type: Option<&'static Type>,
) {
    hook(|trace| {
        let (subject, other) =
            (trace.objects.known(address, ty), other_type.and_then(|ty| trace.objects.known(other_address, ty)));
        let distance = format!("{:+}", other_address.wrapping_sub(address) as isize);
        trace.narrate(kind.get(), pattern.get(), subject, other, &distance);
    });
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_class_event(kind: Text, text: Text, ty: &'static Type) {
    hook(|trace| {
        if trace.objects.is_selected(ty) {
            trace.tell(Event::new(kind.get(), text.get().into()));
        }
    });
}

impl Trace {
    fn thread_number(&mut self) -> usize {
        let number = &thread::current().number;
        if number.get() == 0 {
            number.set(self.threads.len() + 1);
        }
        self.threads.entry(number.get()).or_default();
        number.get()
    }

    fn thread(&mut self) -> &mut Thread {
        let number = self.thread_number();
        self.threads.entry(number).or_default()
    }

    /// Whether the next event is worth its wording.
    fn is_heard(&mut self) -> bool {
        self.output.is_open() && picture::wants_step()
    }

    fn tell(&mut self, event: Event) {
        if self.is_heard() {
            self.say(event);
        }
    }

    fn say(&mut self, event: Event) {
        let (number, is_alone) = (self.thread_number(), self.threads.len() == 1);
        let thread = self.thread();
        let is_library = core::mem::take(&mut thread.is_in_library);
        let event = Event { depth: thread.depth, is_library, ..event };
        self.output.put(event, number, is_alone);
    }

    /// Tells the picture of an object's new state.
    fn mark(&mut self, address: usize, ty: &'static Type, mark: Mark) {
        self.note(Change::Marked(address, ty, mark));
    }

    /// For a state that whatever changes the object's bytes puts an end to.
    fn mark_until_changed(&mut self, address: usize, ty: &'static Type, mark: Mark) {
        if MAKES_STEPS.load(Ordering::Relaxed) {
            self.mark(address, ty, Mark { holds_while: value::digest(&Live, address, ty.size), ..mark });
        }
    }

    fn note(&mut self, change: Change) {
        if let Output::Steps(picture) = &mut self.output {
            picture.note(change);
        }
    }
}
