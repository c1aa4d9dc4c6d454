//! A fault, and its delivery: as a report that ends the program, or to the trace, after which the program goes on.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::arch::asm;
use core::fmt::{self, Write};
use core::sync::atomic::{AtomicBool, Ordering};

use crate::lock::Lock;
use crate::record::frames::{self, Frame};
use crate::site::Site;
use crate::{system, thread};

const MOST_CALLS_SHOWN: usize = 16;

/// Sets apart the faults that the trace has events of its own for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Other,
    DeleteThroughBase,
    UseAfterDestructor,
    /// A leak of what owns itself through this member.
    Cycle(&'static str),
}

pub struct Fault {
    pub topic: Topic,
    /// Absent only if none of the user's functions is running.
    pub site: Option<&'static Site>,
    pub message: String,
    pub notes: Vec<(&'static Site, String)>,
    pub help: Option<String>,
    /// What the program wrongly reached for, if anything.
    pub address: Option<usize>,
}

static RECIPIENT: Lock<Option<fn(&Fault)>> = Lock::new(None);
/// The lines whose fault the recipient has had.
static DELIVERED: Lock<BTreeSet<Option<(&str, u32)>>> = Lock::new(BTreeSet::new());
static IS_ENDING: AtomicBool = AtomicBool::new(false);

/// From now on each line's first fault goes to `recipient`, and ends nothing.
pub fn deliver_to(recipient: fn(&Fault)) {
    RECIPIENT.with(|current| *current = Some(recipient));
}

pub fn has_recipient() -> bool {
    RECIPIENT.with(|recipient| recipient.is_some())
}

pub fn has_delivered() -> bool {
    DELIVERED.with(|delivered| !delivered.is_empty())
}

impl Fault {
    /// Without a site, the fault is in the library, and is told at the user's line that led there.
    pub fn new(site: Option<&'static Site>, message: String) -> Self {
        Self {
            topic: Topic::Other,
            site: site.or_else(frames::here),
            message,
            notes: Vec::new(),
            help: None,
            address: None,
        }
    }

    pub fn note(mut self, site: Option<&'static Site>, text: impl Into<String>) -> Self {
        self.notes.extend(site.map(|site| (site, text.into())));
        self
    }

    pub fn help(self, text: impl Into<String>) -> Self {
        Self { help: Some(text.into()), ..self }
    }

    pub fn at(self, address: usize) -> Self {
        Self { address: Some(address), ..self }
    }

    pub fn raise(self) {
        raise_all(&[self]);
    }
}

pub fn raise_all(faults: &[Fault]) {
    let thread = thread::current();
    // Flushing can run a stream buffer of the user's.
    if faults.is_empty() || thread.is_reporting.replace(true) {
        return;
    }
    let Some(recipient) = RECIPIENT.with(|recipient| *recipient) else { report(faults) };
    for fault in faults {
        let key = fault.site.map(|site| (site.file(), site.line));
        if DELIVERED.with(|delivered| delivered.insert(key)) {
            system::unnoticed(|| recipient(fault));
        }
    }
    thread.is_reporting.set(false);
}

fn report(faults: &[Fault]) -> ! {
    while IS_ENDING.swap(true, Ordering::Relaxed) {
        system::pause();
    }
    let text: String = faults.iter().map(|fault| format!("{fault}")).collect();
    flush_output();
    system::print_error(&text);
    system::_exit(1)
}

/// For an end that may be meant, such as by an uncaught exception: it is no fault, but its place helps.
pub fn note_whereabouts(text: &str) {
    let Some(site) = frames::here() else { return };
    let note = fmt::from_fn(|out| {
        writeln!(out, "note: {site}: {text}")?;
        write_source(out, site)?;
        write_calls(out)
    });
    system::print_error(&format!("{note}"));
}

/// The address of `std::cout`, once it has been built.
pub fn cout() -> Option<usize> {
    let cout: usize;
    // SAFETY: the symbol is the stream, or null. One without a vptr is not built yet.
    unsafe {
        asm!(".weak _ZSt4cout", "mov {}, [rip + _ZSt4cout@GOTPCREL]", out(reg) cout);
        (cout != 0 && system::load::<usize>(cout) != 0).then_some(cout)
    }
}

/// `std::cout` has a buffer of its own after `sync_with_stdio(false)`.
pub fn flush_output() {
    let flush: usize;
    // SAFETY: the symbol is `std::ostream::flush()`, or null.
    unsafe {
        asm!(".weak _ZNSo5flushEv", "mov {}, [rip + _ZNSo5flushEv@GOTPCREL]", out(reg) flush);
        let flush = core::mem::transmute::<usize, Option<extern "C" fn(usize)>>(flush);
        flush.zip(cout()).into_iter().for_each(|(flush, cout)| flush(cout));
        system::fflush(core::ptr::null_mut());
    }
}

/// The report, with the calls that are under way in this thread.
impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.site {
            Some(site) => writeln!(out, "{site}: error: {}", self.message).and_then(|()| write_source(out, site))?,
            None => writeln!(out, "error: {}", self.message)?,
        }
        self.notes.iter().try_for_each(|(site, text)| writeln!(out, "note: {site}: {text}"))?;
        write_calls(out)?;
        self.help.iter().try_for_each(|help| writeln!(out, "help: {help}"))
    }
}

fn write_source(out: &mut fmt::Formatter, site: &Site) -> fmt::Result {
    let number = format!("{}", site.line);
    let margin = " ".repeat(number.len());
    let shown = |text: &str| text.replace('\t', "    ").replace(char::is_control, "\u{fffd}");
    let (indent, width) = (shown(&site.before()).chars().count(), shown(&site.text()).chars().count());
    writeln!(out, "{margin} |\n{number} | {}", shown(&site.source()))?;
    writeln!(out, "{margin} | {}{}", " ".repeat(indent), "^".repeat(width.max(1)))
}

/// A call that recursion repeats is told once.
fn write_calls(out: &mut fmt::Formatter) -> fmt::Result {
    let mut calls: Vec<(&Frame, &Frame, usize)> = Vec::new();
    for (callee, caller) in frames::frames().zip(frames::frames().skip(1)) {
        let is_same = |(known_callee, known, _): &&mut (&Frame, &Frame, usize)| {
            known.is_at_same_site(caller) && core::ptr::eq(known_callee.function, callee.function)
        };
        match calls.iter_mut().rev().take(MOST_CALLS_SHOWN).find(is_same) {
            Some((.., count)) => *count += 1,
            None => calls.push((callee, caller, 1)),
        }
    }
    for &(callee, caller, count) in calls.iter().take(MOST_CALLS_SHOWN) {
        let (Some(site), callee, caller) = (caller.site, callee.function.name(), caller.function.name()) else {
            continue;
        };
        write!(out, "note: {site}: {callee} was called here, by {caller}")?;
        if count > 1 {
            write!(out, ", {count} times over")?;
        }
        out.write_char('\n')?;
    }
    match calls.len().saturating_sub(MOST_CALLS_SHOWN) {
        0 => Ok(()),
        more => writeln!(out, "note: {more} more calls led there"),
    }
}
