//! The crashes that no check saw coming, told as faults.

use alloc::boxed::Box;
use alloc::format;
use core::ffi::c_int;
use core::mem::MaybeUninit;
use core::ptr::null_mut;
use core::sync::atomic::{AtomicPtr, Ordering};

use crate::fault::{self, Fault};
use crate::record::frames;
use crate::{lock, system};

const ILLEGAL_INSTRUCTION: c_int = 4;
pub const ABORT: c_int = 6;
const BUS_ERROR: c_int = 7;
const ARITHMETIC_FAULT: c_int = 8;
pub const SEGMENTATION_FAULT: c_int = 11;
pub const CRASHES: [c_int; 4] = [ILLEGAL_INSTRUCTION, BUS_ERROR, ARITHMETIC_FAULT, SEGMENTATION_FAULT];
const FORBIDDEN_ACCESS: c_int = 2;
/// With details, on the signal stack, and only once.
const HANDLING: u32 = 0x4 | 0x0800_0000 | 0x8000_0000;
const DISABLE_STACK: c_int = 2;
/// A crash this near to the stack pointer is the stack's end.
const STACK_REACH: usize = 64 << 10;

#[repr(C)]
struct Action {
    handler: extern "C" fn(c_int, &Details, &Context),
    mask: [u64; 16],
    flags: u32,
    restorer: usize,
}

#[repr(C)]
struct Details {
    signal_and_error: [c_int; 2],
    /// Not positive if a process sent the signal.
    code: c_int,
    address: usize,
}

#[repr(C)]
struct Context {
    before: [usize; 20],
    stack_pointer: usize,
    instruction: usize,
}

#[repr(C)]
struct StackDescription {
    start: *const SignalStack,
    flags: c_int,
    size: usize,
}

unsafe extern "C" {
    fn sigaction(signal: c_int, action: &Action, old: *mut Action) -> c_int;
    fn sigaltstack(stack: &StackDescription, old: *mut StackDescription) -> c_int;
}

/// Where the handler runs when the thread's own stack is full.
#[repr(C)]
pub struct SignalStack(MaybeUninit<[u8; 128 << 10]>);

impl SignalStack {
    pub fn install() -> Box<Self> {
        // SAFETY: it has no bytes that need a value, and it is uninstalled before it is freed.
        unsafe {
            let stack = Box::<Self>::new_uninit().assume_init();
            sigaltstack(&StackDescription { start: &*stack, flags: 0, size: size_of::<Self>() }, null_mut());
            stack
        }
    }
}

impl Drop for SignalStack {
    fn drop(&mut self) {
        // SAFETY: it only disables the stack.
        unsafe { sigaltstack(&StackDescription { start: self, flags: DISABLE_STACK, size: 0 }, null_mut()) };
    }
}

/// Is told of a signal in place of a report, with the fault if it is a crash. Says whether the program is to end now.
type Recipient = fn(c_int, Option<Fault>) -> bool;

static RECIPIENT: AtomicPtr<()> = AtomicPtr::new(null_mut());

pub fn deliver_to(recipient: Recipient) {
    RECIPIENT.store(recipient as *mut (), Ordering::Relaxed);
}

pub fn watch(signal: c_int) {
    // SAFETY: the structure is the C library's.
    unsafe { sigaction(signal, &Action { handler, mask: [0; 16], flags: HANDLING, restorer: 0 }, null_mut()) };
}

extern "C" fn handler(signal: c_int, details: &Details, context: &Context) {
    let fault = (details.code > 0 && CRASHES.contains(&signal)).then(|| {
        lock::break_all();
        describe(signal, details, context)
    });
    // SAFETY: it is null, or what `deliver_to` has stored.
    match unsafe { core::mem::transmute::<*mut (), Option<Recipient>>(RECIPIENT.load(Ordering::Relaxed)) } {
        Some(recipient) => {
            if !recipient(signal, fault) {
                return;
            }
        }
        None if signal == ABORT => {
            lock::break_all();
            fault::note_whereabouts("the program was here when it was aborted");
        }
        None => fault.into_iter().for_each(Fault::raise),
    }
    system::raise(signal);
}

fn describe(signal: c_int, details: &Details, context: &Context) -> Fault {
    let what = match signal {
        ILLEGAL_INSTRUCTION => return Fault::new(None, "the program reached code that must never run".into()),
        ARITHMETIC_FAULT => return Fault::new(None, "an integer is divided by zero".into()),
        _ if details.address.abs_diff(context.stack_pointer) < STACK_REACH => return frames::overflow(),
        _ if details.address == context.instruction => {
            return Fault::new(None, "this call goes through a pointer that points to no function".into());
        }
        SEGMENTATION_FAULT if details.code == FORBIDDEN_ACCESS => "is read-only, as a string literal or a constant is",
        _ => "is not the program's",
    };
    let site = frames::here();
    let subject = site.map_or("this".into(), |site| format!("'{}'", site.text()));
    Fault::new(site, format!("{subject} reaches memory that {what}")).at(details.address)
}
