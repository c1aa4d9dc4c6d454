//! What the support keeps for each thread.

use alloc::boxed::Box;
use core::arch::{asm, global_asm};
use core::cell::Cell;
use core::ffi::{c_int, c_uint, c_void};
use core::sync::atomic::{AtomicU32, Ordering};

use crate::crash::SignalStack;
use crate::record::frames::Stack;

/// It starts as zeroes, which must be a value of every field. Checked code knows that the stack comes first.
#[repr(C)]
pub struct Thread {
    pub stack: Stack,
    pub checks: crate::check::Memory,
    pub is_reporting: Cell<bool>,
    /// Whether it is within a hook of the trace, and its number there.
    pub is_tracing: Cell<bool>,
    pub number: Cell<usize>,
    signal_stack: Cell<Option<Box<SignalStack>>>,
    has_begun: Cell<bool>,
}

// Without `std`, stable Rust has no thread-local variables.
global_asm!(
    ".pushsection .tbss,\"awT\",@nobits",
    ".balign 16",
    ".globl __glassc_thread",
    ".type __glassc_thread, @tls_object",
    "__glassc_thread: .zero {size}",
    ".popsection",
    size = const size_of::<Thread>(),
);

#[inline(always)]
pub fn current() -> &'static Thread {
    let thread: *const Thread;
    // SAFETY: this is the ABI's way to a thread-local variable of an executable.
    unsafe {
        asm!("mov {0}, fs:0", "lea {0}, [{0} + __glassc_thread@tpoff]", out(reg) thread, options(pure, nomem, nostack));
        &*thread
    }
}

unsafe extern "C" {
    fn pthread_key_create(key: *mut c_uint, at_end: extern "C" fn(&Thread)) -> c_int;
    fn pthread_setspecific(key: c_uint, value: *const c_void) -> c_int;
}

static KEY: AtomicU32 = AtomicU32::new(0);
static RUNNING: AtomicU32 = AtomicU32::new(0);

/// How many threads have entered the user's code, and not ended.
pub fn running() -> u32 {
    RUNNING.load(Ordering::Relaxed)
}

pub fn prepare() {
    // SAFETY: no other thread runs yet.
    unsafe { pthread_key_create(KEY.as_ptr(), end) };
}

/// When the thread enters the user's code.
#[unsafe(export_name = "__glassc_begin_thread")]
#[cold]
pub extern "C" fn begin() {
    let thread = current();
    if !thread.has_begun.replace(true) {
        RUNNING.fetch_add(1, Ordering::Relaxed);
        thread.signal_stack.set(Some(SignalStack::install()));
        // SAFETY: the key has been made.
        unsafe { pthread_setspecific(KEY.load(Ordering::Relaxed), core::ptr::from_ref(thread).cast()) };
    }
}

extern "C" fn end(thread: &Thread) {
    thread.stack.give_back();
    thread.signal_stack.take();
    thread.has_begun.set(false);
    RUNNING.fetch_sub(1, Ordering::Relaxed);
}
