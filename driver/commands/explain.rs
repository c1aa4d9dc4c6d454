//! `glassc explain`: writes the page, perhaps with the trace of one run.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::os::fd::AsRawFd;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use glassc_views::page::{self, Run};
use tempfile::tempfile;

use super::{run, view};
use crate::failure::Failure;
use crate::flags::Flags;
use crate::interface::Explain;
use crate::output::descriptor_path;
use crate::{pipeline, watchdog};

/// Nobody sees the program run, so one that does not end must not be waited for.
const LONGEST_RUN: Duration = Duration::from_secs(10);
const MOST_EVENTS: usize = 5000;
const MOST_OUTPUT_BYTES: u64 = 100_000;
const MOST_BYTES_WRITTEN: u64 = 64 << 20;

pub fn explain(flags: &Flags, options: &Explain) -> Result<(), Failure> {
    let mut flags = view::with_sources(flags, &options.sources.files, options.sources.project.as_deref())?;
    let mut run = None;
    if options.run {
        flags.trace = Some(Vec::new());
        let image = pipeline::executable(&flags, None)?;
        run = Some(record(&image).map_err(run::cannot_run)?);
        // The build has given the warnings.
        flags.warnings.are_off = true;
    }
    view::show(&flags, view::under_every_abi, |sources| {
        let (sources, modules): (Vec<_>, _) = sources.into_iter().unzip();
        let module = glassc_lowering::merge::merge(modules);
        let text = page::explain(&sources, &module, run.as_ref());
        std::mem::forget((sources, module));
        Ok(text)
    })
}

/// The output goes to a file, since the trace can then tell how much of it came before each event.
/// No file has a name, so that Ctrl-C leaves none behind.
fn record(image: &[u8]) -> io::Result<Run> {
    let (program, trace, output) = (run::in_memory(image)?, tempfile()?, tempfile()?);
    let mut child = Command::new(descriptor_path(&program))
        .env("GLASSC_TRACE_JSON", format!("/proc/{}/fd/{}", std::process::id(), trace.as_raw_fd()))
        .env("GLASSC_TRACE_LIMIT", MOST_EVENTS.to_string())
        .stdin(if io::stdin().is_terminal() { Stdio::null() } else { Stdio::inherit() })
        .stdout(output.try_clone()?)
        .stderr(output.try_clone()?)
        .spawn()?;
    watchdog::guard(&child);
    let mut run = Run { ending: await_end(&mut child, &output)?, ..Run::default() };
    run.steps = fs::read(descriptor_path(&trace))?;
    File::open(descriptor_path(&output))?.take(MOST_OUTPUT_BYTES).read_to_end(&mut run.output)?;
    if output.metadata()?.len() > MOST_OUTPUT_BYTES {
        run.notices.push(format!("The output is cut after {MOST_OUTPUT_BYTES} bytes."));
    }
    Ok(run)
}

/// Says how the program ended.
fn await_end(child: &mut Child, output: &File) -> io::Result<String> {
    let start = Instant::now();
    let why = loop {
        if let Some(status) = child.try_wait()? {
            return Ok(run::ending(status));
        } else if start.elapsed() > LONGEST_RUN {
            break format!("after {} seconds", LONGEST_RUN.as_secs());
        } else if output.metadata()?.len() > MOST_BYTES_WRITTEN {
            break format!("after {} MB of output", MOST_BYTES_WRITTEN >> 20);
        }
        std::thread::sleep(Duration::from_millis(1));
    };
    child.kill()?;
    child.wait()?;
    Ok(format!("was stopped {why}"))
}
