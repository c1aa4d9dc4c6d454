//! Ends a program under `glassc run` when glassc itself is killed, as an editor's stop button or a time limit does.
//!
//! The watchdog is a second glassc process. Its input is a pipe that closes when the first one dies, and its output
//! is a descriptor of the program's process.

use std::io;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, PidfdFlags, Signal, pidfd_open, pidfd_send_signal};

/// The command line of a watchdog.
pub const ARGUMENT: &str = "--be-watchdog";

/// Most programs have ended by then, and never pay for a watchdog.
const DELAY: Duration = Duration::from_millis(20);

/// Without `pidfd_open`, on kernels before 5.3, the program simply goes unwatched.
pub fn guard(program: &Child) {
    let Ok(process) = pidfd_open(Pid::from_child(program), PidfdFlags::empty()) else { return };
    let _ = std::thread::Builder::new().spawn(move || {
        std::thread::sleep(DELAY);
        let mut watchdog = Command::new("/proc/self/exe");
        // Forgetting the child keeps our end of its pipe open for as long as this process lives.
        watchdog.arg(ARGUMENT).stdin(Stdio::piped()).stdout(process).stderr(Stdio::null()).spawn().map(std::mem::forget)
    });
}

pub fn serve() {
    let _ = io::copy(&mut io::stdin(), &mut io::sink());
    // This fails if the program has ended by itself, as it usually has.
    let _ = pidfd_send_signal(io::stdout(), Signal::KILL);
}
