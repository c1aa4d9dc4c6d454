//! `glassc run`: builds a program in memory and runs it from there.

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};

use rustix::fs::MemfdFlags;
use rustix::process::Signal;

use crate::failure::Failure;
use crate::flags::{Flags, Stage};
use crate::interface::Run;
use crate::output::descriptor_path;
use crate::{console, pipeline, threads, watchdog};

/// The signals that end a faulty program, each with its usual cause.
const SIGNALS: &[(Signal, &str)] = &[
    (
        Signal::SEGV,
        "SIGSEGV (segmentation fault): a null or dangling pointer, an index out of range, or endless recursion",
    ),
    (Signal::ABORT, "SIGABRT (aborted): a failed assert, an uncaught exception, or a damaged heap"),
    (Signal::FPE, "SIGFPE (arithmetic fault): an integer division by zero"),
    (Signal::ILL, "SIGILL (illegal instruction): often the end of a function that should have returned a value"),
    (Signal::BUS, "SIGBUS (bus error)"),
    (Signal::TRAP, "SIGTRAP (breakpoint)"),
    (Signal::KILL, "SIGKILL (killed): often for want of memory"),
    (Signal::TERM, "SIGTERM (terminated)"),
    (Signal::INT, "SIGINT (interrupted)"),
    (Signal::ALARM, "SIGALRM (alarm clock)"),
];

const CRASHES: [Signal; 5] = [Signal::SEGV, Signal::ABORT, Signal::FPE, Signal::ILL, Signal::BUS];

pub fn run(flags: &Flags, options: &Run) -> Result<i32, Failure> {
    if flags.stage != Stage::Link || flags.output.is_some() {
        return Err(Failure::of("'glassc run' leaves no file, so it takes no '-o', '-c' or '-E'"));
    }
    let program = in_memory(&pipeline::executable(flags, None)?).map_err(cannot_run)?;
    let name = options.files.first().map(|file| file.with_extension("")).unwrap_or_default();
    let mut child =
        start(Command::new(descriptor_path(&program)).arg0(name).args(&options.arguments)).map_err(cannot_run)?;
    let status = child.wait().map_err(cannot_run)?;
    let Some(signal) = status.signal() else { return Ok(status.code().unwrap_or(1)) };
    // As in a shell, a closed pipe ends a program quietly.
    if signal != Signal::PIPE.as_raw() {
        console::print(&format!("glassc: the program {}\n", ending(status)));
        if flags.checks() == 0 && CRASHES.iter().any(|crash| crash.as_raw() == signal) {
            console::plain("note", "'glassc run --check' can name the bug");
        }
    }
    Ok(128 + signal)
}

/// Starts the user's program as their shell would, but so that it ends if glassc does.
pub fn start(program: &mut Command) -> io::Result<Child> {
    threads::with_given_stack_limit(|| program.spawn()).inspect(watchdog::guard)
}

/// What the program did at its end, to follow "the program".
pub fn ending(status: ExitStatus) -> String {
    let Some(signal) = status.signal() else { return format!("exited with status {}", status.code().unwrap_or(1)) };
    match SIGNALS.iter().find(|(known, _)| known.as_raw() == signal) {
        Some((_, description)) => format!("was ended by {description}"),
        None => format!("was ended by signal {signal}"),
    }
}

pub fn in_memory(image: &[u8]) -> io::Result<File> {
    let mut file = File::from(rustix::fs::memfd_create("program", MemfdFlags::CLOEXEC)?);
    file.write_all(image)?;
    Ok(file)
}

pub fn cannot_run(error: io::Error) -> Failure {
    Failure::of(format!("cannot run the program: {error}"))
}
