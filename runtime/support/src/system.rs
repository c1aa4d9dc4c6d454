//! What the support uses of the C library, on x86-64 Linux, and its access to the program's memory.

use alloc::vec::Vec;
use core::ffi::{CStr, c_char, c_int, c_void};

pub const PAGE: usize = 4096;
/// No address of a program reaches this.
pub const ADDRESS_LIMIT: usize = 1 << 47;

const STANDARD_ERROR: c_int = 2;
const READ_AND_WRITE: c_int = 3;
const PRIVATE_AND_ANONYMOUS: c_int = 0x22;
const UNACCOUNTED: c_int = 0x4000;
const DISCARD: c_int = 4;
const NO_HUGE_PAGES: c_int = 15;
const NO_CORE_DUMP: c_int = 16;
const DISABLE_CANCELLATION: c_int = 1;

type Handler = Option<extern "C" fn()>;

unsafe extern "C" {
    pub safe fn _exit(status: c_int) -> !;
    pub safe fn abort() -> !;
    pub safe fn pause() -> c_int;
    pub safe fn raise(signal: c_int) -> c_int;
    pub safe fn getpid() -> c_int;
    pub safe fn gettid() -> c_int;
    safe fn pthread_setcancelstate(state: c_int, old: Option<&mut c_int>) -> c_int;
    safe fn __errno_location() -> *mut c_int;
    pub safe fn __register_atfork(before: Handler, parent: Handler, child: Handler, module: usize) -> c_int;
    pub fn fflush(stream: *mut c_void) -> c_int;
    pub fn open(path: *const c_char, flags: c_int, ...) -> c_int;
    pub fn read(file: c_int, bytes: *mut u8, count: usize) -> isize;
    pub fn write(file: c_int, bytes: *const u8, count: usize) -> isize;
    pub fn close(file: c_int) -> c_int;
    fn mmap(address: usize, size: usize, protection: c_int, flags: c_int, file: c_int, offset: i64) -> isize;
    fn munmap(address: usize, size: usize) -> c_int;
    fn madvise(address: usize, size: usize, advice: c_int) -> c_int;
}

/// Runs `work`, and gives the program its `errno` back. A write in it is no place for the thread to be cancelled, which
/// would leave the support's locks held.
pub fn unnoticed<T>(work: impl FnOnce() -> T) -> T {
    let (saved, mut cancellation) = (errno(), 0);
    pthread_setcancelstate(DISABLE_CANCELLATION, Some(&mut cancellation));
    let result = work();
    pthread_setcancelstate(cancellation, None);
    set_errno(saved);
    result
}

pub fn errno() -> c_int {
    // SAFETY: it is this thread's own.
    unsafe { *__errno_location() }
}

pub fn set_errno(value: c_int) {
    // SAFETY: it is this thread's own.
    unsafe { *__errno_location() = value }
}

pub fn read_file(path: &CStr) -> Option<Vec<u8>> {
    let (mut content, mut piece) = (Vec::new(), [0; PAGE]);
    // SAFETY: the pointers are a string's and an array's.
    unsafe {
        let file = Some(open(path.as_ptr(), 0)).filter(|&file| file >= 0)?;
        while let count @ 1.. = read(file, piece.as_mut_ptr(), PAGE) {
            content.extend(&piece[..count as usize]);
        }
        close(file);
    }
    Some(content)
}

pub fn print_error(text: &str) {
    let mut rest = text.as_bytes();
    // SAFETY: the pointer and the count are a slice's.
    while let written @ 1.. = unsafe { write(STANDARD_ERROR, rest.as_ptr(), rest.len()) } {
        rest = &rest[written as usize..];
    }
}

pub fn fail(message: &str) -> ! {
    ["glassc: error: ", message, "\n"].into_iter().for_each(print_error);
    _exit(1)
}

/// Zeroed address space, which costs memory only where it is written.
pub fn reserve(size: usize) -> Option<usize> {
    // SAFETY: a new mapping is nobody's.
    unsafe {
        let start = usize::try_from(mmap(0, size, READ_AND_WRITE, PRIVATE_AND_ANONYMOUS | UNACCOUNTED, -1, 0)).ok()?;
        madvise(start, size, NO_HUGE_PAGES);
        madvise(start, size, NO_CORE_DUMP);
        Some(start)
    }
}

/// Whether the kernel would give this much to the C library's `malloc`.
pub fn would_grant(size: usize) -> bool {
    // SAFETY: a new mapping is nobody's.
    unsafe {
        usize::try_from(mmap(0, size, READ_AND_WRITE, PRIVATE_AND_ANONYMOUS, -1, 0))
            .is_ok_and(|start| munmap(start, size) == 0)
    }
}

/// Zeroes a range, and gives its whole pages back to the kernel.
///
/// # Safety
/// The range is longer than two pages, lies in what [`reserve`] gave, and holds nothing that is needed.
pub unsafe fn discard(start: usize, size: usize) {
    let (first, last) = (start.next_multiple_of(PAGE), (start + size) / PAGE * PAGE);
    unsafe {
        bytes_mut(start, first - start).fill(0);
        bytes_mut(last, start + size - last).fill(0);
        madvise(first, last - first, DISCARD);
    }
}

/// # Safety
/// The address is readable, and any bits there are a `T`.
#[inline(always)]
pub unsafe fn load<T>(address: usize) -> T {
    unsafe { (address as *const T).read_unaligned() }
}

/// # Safety
/// The address is writable, and the caller's to write.
#[inline(always)]
pub unsafe fn store<T>(address: usize, value: T) {
    unsafe { (address as *mut T).write_unaligned(value) }
}

/// # Safety
/// The range is readable.
pub unsafe fn bytes(address: usize, size: usize) -> &'static [u8] {
    unsafe { core::slice::from_raw_parts(address as *const u8, size) }
}

/// # Safety
/// The range is writable, and the caller's to write.
pub unsafe fn bytes_mut(address: usize, size: usize) -> &'static mut [u8] {
    unsafe { core::slice::from_raw_parts_mut(address as *mut u8, size) }
}
