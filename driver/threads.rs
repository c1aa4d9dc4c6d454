//! The threads that compile. Every phase recurses over the program, so each of them gets a deep stack.

use std::sync::OnceLock;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::failure::Failure;

/// Only the pages that are touched cost anything. Unoptimised frames are several times larger.
const STACK_SIZE: usize = if cfg!(debug_assertions) { 384 << 20 } else { 192 << 20 };
/// Starting more threads costs a small program more than they save a large one.
const MAX_THREADS: usize = 8;
/// The status of a run that ended in a panic, as in any Rust program.
const PANICKED: i32 = 101;

/// The limit on the main thread's stack with which glassc was started.
static GIVEN_STACK: OnceLock<Rlimit> = OnceLock::new();

/// Runs `work` on a member of a rayon pool, so that parallel loops need no hand-off.
///
/// That is the main thread if its stack may grow, since it then takes no more address space than it uses.
pub fn run_on_pool(work: impl FnOnce() + Send + 'static) -> Result<i32, Failure> {
    let cannot_start = |error| Failure::Message(format!("cannot start a thread: {error}"));
    let start_pool = move || {
        // Unlike the global pool, this one does not wait for its threads to start.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(thread_count()).stack_size(STACK_SIZE);
        let _pool = pool.use_current_thread().build().map_err(std::io::Error::other).map_err(cannot_start)?;
        work();
        Ok(0)
    };
    if deepen_main_stack() {
        return start_pool();
    }
    let thread = std::thread::Builder::new().stack_size(STACK_SIZE.min(address_space() / 3));
    thread.spawn(start_pool).map_err(cannot_start)?.join().unwrap_or(Ok(PANICKED))
}

/// The user's program must inherit the user's limit, and not glassc's.
pub fn with_given_stack_limit<T>(start_program: impl FnOnce() -> T) -> T {
    let _ = setrlimit(Resource::Stack, given_stack());
    let started = start_program();
    deepen_main_stack();
    started
}

fn given_stack() -> Rlimit {
    *GIVEN_STACK.get_or_init(|| getrlimit(Resource::Stack))
}

fn deepen_main_stack() -> bool {
    let given = given_stack();
    setrlimit(Resource::Stack, Rlimit { current: given.current.map(|it| it.max(STACK_SIZE as u64)), ..given }).is_ok()
}

/// What `ulimit -v` allows.
fn address_space() -> usize {
    getrlimit(Resource::As).current.map_or(usize::MAX, |limit| limit as usize)
}

/// `GLASSC_THREADS`, or one for each core. Stacks take at most a quarter of the address space.
fn thread_count() -> usize {
    let asked = std::env::var("GLASSC_THREADS").ok().and_then(|count| count.parse().ok());
    let wanted =
        asked.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS)));
    wanted.min(address_space() / 4 / STACK_SIZE).max(1)
}
