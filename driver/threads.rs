//! The threads that compile. Every phase recurses over the program, so each of them gets a deep stack.

use rustix::process::{Resource, getrlimit};

use crate::failure::Failure;

/// Only the pages that are touched cost anything. Unoptimised frames are several times larger.
const STACK_SIZE: usize = if cfg!(debug_assertions) { 384 << 20 } else { 192 << 20 };
/// Starting more threads costs a small program more than they save a large one.
const MAX_THREADS: usize = 8;
/// The status of a run that ended in a panic, as in any Rust program.
const PANICKED: i32 = 101;

/// Runs `work` on a member of rayon's global pool, so that parallel loops need no hand-off.
pub fn run_on_pool(work: impl FnOnce() + Send + 'static) -> Result<i32, Failure> {
    let start_pool = || {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(thread_count()).stack_size(STACK_SIZE);
        pool.use_current_thread().build_global().map(|()| work()).map_err(std::io::Error::other)
    };
    let cannot_start = |error| Failure::Message(format!("cannot start a thread: {error}"));
    match std::thread::Builder::new().stack_size(STACK_SIZE).spawn(start_pool).map_err(cannot_start)?.join() {
        Ok(started) => started.map(|()| 0).map_err(cannot_start),
        Err(_) => Ok(PANICKED),
    }
}

/// `GLASSC_THREADS`, or one for each core. Under `ulimit -v`, stacks take at most a quarter of the address space.
fn thread_count() -> usize {
    let asked = std::env::var("GLASSC_THREADS").ok().and_then(|count| count.parse().ok());
    let wanted =
        asked.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS)));
    let room = getrlimit(Resource::As).current.map_or(usize::MAX, |limit| limit as usize / 4 / STACK_SIZE);
    wanted.min(room).max(1)
}
