//! Runs a traced program once, for `glassc explain --run`.
//!
//! Its steps and its output go to files in memory: no disk can be full, and Ctrl-C leaves nothing behind. Since the
//! output is a file, each step can tell how much of it has been written.

mod abridge;
mod terminal;

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, IsTerminal, Seek};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use glassc_views::page::Run;
use rustix::process::{Pid, Signal};

use self::terminal::Terminal;
use super::run;
use crate::output::descriptor_path;

/// A page needs an end. The time that the user takes to type does not count.
const LONGEST_RUN: Duration = Duration::from_secs(10);
const MOST_BYTES_WRITTEN: u64 = 64 << 20;
/// What a program that is told to stop gets to write its last steps.
const GRACE: Duration = Duration::from_secs(5);
const PAUSE: Duration = Duration::from_micros(500);
const MOST_INPUT_SHOWN: usize = 100_000;

pub fn record(image: &[u8], name: &OsStr, arguments: &[OsString]) -> io::Result<Run> {
    let (program, steps, output) = (run::in_memory(image)?, run::in_memory(&[])?, run::in_memory(&[])?);
    let mut run = Run {
        arguments: arguments.iter().map(|argument| argument.to_string_lossy().into_owned()).collect(),
        input: input_file().unwrap_or_default(),
        ..Run::default()
    };
    if run.input.len() > MOST_INPUT_SHOWN {
        run.input.truncate(MOST_INPUT_SHOWN);
        run.notices.push(format!("Only the first {MOST_INPUT_SHOWN} bytes of the input are shown."));
    }
    let mut command = Command::new(descriptor_path(&program));
    command
        .arg0(name)
        .args(arguments)
        .env("GLASSC_TRACE_STEPS", format!("/proc/{}/fd/{}", std::process::id(), steps.as_raw_fd()))
        .env_remove("GLASSC_TRACE_JSON")
        .env_remove("GLASSC_TRACE_LIMIT")
        .stdin(if io::stdin().is_terminal() { Stdio::piped() } else { Stdio::inherit() })
        .stdout(output.try_clone()?)
        .stderr(output.try_clone()?);
    let mut child = run::start(&mut command)?;
    let mut terminal = child.stdin.take().map(|pipe| Terminal::new(pipe, &output));
    run.ending = await_end(&mut child, &output, &mut terminal)?;
    if let Some(terminal) = terminal {
        run.typed = terminal.finish()?;
    }
    run.steps = fs::read(descriptor_path(&steps))?;
    run.output = fs::read(descriptor_path(&output))?;
    abridge::abridge(&mut run);
    Ok(run)
}

/// What the program can read, and one byte more than is shown. A pipe cannot be read twice.
fn input_file() -> io::Result<Vec<u8>> {
    let mut input = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    let (length, start) = (input.metadata()?.len(), input.stream_position()?);
    let mut bytes = vec![0; (length.saturating_sub(start) as usize).min(MOST_INPUT_SHOWN + 1)];
    input.read_exact_at(&mut bytes, start)?;
    Ok(bytes)
}

/// Says how the program ended.
fn await_end(child: &mut Child, output: &File, terminal: &mut Option<Terminal>) -> io::Result<String> {
    let mut deadline = Instant::now() + LONGEST_RUN;
    let why = loop {
        if let Some(status) = child.try_wait()? {
            return Ok(run::ending(status));
        } else if Instant::now() > deadline {
            break format!("after {} seconds", LONGEST_RUN.as_secs());
        } else if output.metadata()?.len() > MOST_BYTES_WRITTEN {
            break format!("after {} MB of output", MOST_BYTES_WRITTEN >> 20);
        }
        if let Some(terminal) = terminal {
            deadline += terminal.serve(child)?;
        }
        std::thread::sleep(PAUSE);
    };
    stop(child)?;
    Ok(format!("was stopped {why}"))
}

/// At `SIGXCPU` a traced program writes its last steps, and ends.
fn stop(child: &mut Child) -> io::Result<()> {
    rustix::process::kill_process(Pid::from_child(child), Signal::XCPU)?;
    let deadline = Instant::now() + GRACE;
    while child.try_wait()?.is_none() && Instant::now() < deadline {
        std::thread::sleep(PAUSE);
    }
    child.kill()?;
    child.wait().map(drop)
}
