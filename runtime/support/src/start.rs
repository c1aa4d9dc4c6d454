//! What happens before the program's first constructor.

use core::sync::atomic::{AtomicU8, Ordering};

use crate::record::{frames, slots};
use crate::{crash, thread};

static PARTS: AtomicU8 = AtomicU8::new(0);

/// Even a shared library's constructors come later, and they can reach checked code.
#[used]
#[unsafe(link_section = ".preinit_array")]
static START: extern "C" fn() = start;

extern "C" fn start() {
    slots::prepare();
    thread::prepare();
    frames::widen_stack();
    crash::CRASHES.into_iter().chain([crash::ABORT]).for_each(crash::watch);
}

/// Each unit says which [`parts`](crate::parts) of the check it was built with.
#[unsafe(no_mangle)]
extern "C" fn __glassc_enable(parts: u8) {
    PARTS.fetch_or(parts, Ordering::Relaxed);
}

/// Whether any of these parts is on.
pub fn is_enabled(parts: u8) -> bool {
    PARTS.load(Ordering::Relaxed) & parts != 0
}

/// If gcc has sanitised some objects, libasan comes after the C library, and leaves the heap to the record.
#[unsafe(no_mangle)]
extern "C" fn __asan_default_options() -> *const core::ffi::c_char {
    c"verify_asan_link_order=0:detect_leaks=0:handle_segv=0:handle_sigfpe=0:handle_sigbus=0".as_ptr()
}
