//! Stands between the user's terminal and a program that is being recorded: it shows the output as it comes, and
//! passes on a line of input whenever the program waits for one. So what is typed has its true place in the output.

use std::fs::{self, File};
use std::io::{self, BufRead, Seek, Write};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::process::{Child, ChildStdin};
use std::time::{Duration, Instant};

/// How /proc shows a thread that is blocked in `read(0, ...)` or `readv(0, ...)`.
const READS_OF_INPUT: [&str; 2] = ["0 0x0 ", "19 0x0 "];

pub struct Terminal<'a> {
    /// Closed at the end of the user's input.
    input: Option<ChildStdin>,
    /// It shares its position with the program's standard output.
    output: &'a File,
    shown: u64,
    typed: Vec<Range<usize>>,
}

impl<'a> Terminal<'a> {
    pub fn new(input: ChildStdin, output: &'a File) -> Self {
        Self { input: Some(input), output, shown: 0, typed: Vec::new() }
    }

    /// Gives the time that the user took to type.
    pub fn serve(&mut self, program: &Child) -> io::Result<Duration> {
        let is_drained = self.input.as_ref().is_some_and(|pipe| rustix::io::ioctl_fionread(pipe) == Ok(0));
        let is_waiting = is_drained && waits_for_input(program);
        self.show_output()?;
        let start = Instant::now();
        if is_waiting {
            self.pass_line()?;
        }
        Ok(start.elapsed())
    }

    /// Gives the parts of the output that were typed.
    pub fn finish(mut self) -> io::Result<Vec<Range<usize>>> {
        self.show_output()?;
        Ok(self.typed)
    }

    /// On the standard error, since the standard output may be the page.
    fn show_output(&mut self) -> io::Result<()> {
        let mut fresh = vec![0; self.output.metadata()?.len().saturating_sub(self.shown) as usize];
        self.output.read_exact_at(&mut fresh, self.shown)?;
        self.shown += fresh.len() as u64;
        io::stderr().write_all(&fresh)
    }

    fn pass_line(&mut self) -> io::Result<()> {
        let mut line = Vec::new();
        io::stdin().lock().read_until(b'\n', &mut line)?;
        self.show_output()?;
        self.output.write_all(&line)?;
        // The terminal has shown it already.
        self.shown = self.output.stream_position()?;
        self.typed.extend((!line.is_empty()).then(|| self.shown as usize - line.len()..self.shown as usize));
        let is_open = self.input.as_mut().is_some_and(|pipe| pipe.write_all(&line).is_ok());
        self.input.take_if(|_| !is_open || !line.ends_with(b"\n"));
        Ok(())
    }
}

/// Where the system does not tell which call a thread is in, any sleep counts.
fn waits_for_input(program: &Child) -> bool {
    let threads = fs::read_dir(format!("/proc/{}/task", program.id())).into_iter().flatten().flatten();
    threads.map(|thread| thread.path()).any(|thread| match fs::read_to_string(thread.join("syscall")) {
        Ok(call) => READS_OF_INPUT.iter().any(|read| call.starts_with(read)),
        Err(_) => fs::read_to_string(thread.join("status")).is_ok_and(|status| status.contains("State:\tS")),
    })
}
