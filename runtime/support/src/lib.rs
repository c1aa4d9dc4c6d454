//! What a checked or traced program calls. `build.rs` makes one object file of it, which glassc carries and links in.
//!
//! - `record` knows which object lives at which address. It is also the program's `malloc`.
//! - `check` holds what `--check` asks before anything that could go wrong.
//! - `fault` delivers what is wrong, as a report or as an event of the trace.
//! - `trace` tells the events of `--trace`, and `picture` makes steps of them. Both read objects through `value`.
//!
//! Lowering calls the functions named `__glassc_*`. They use only the C library, keep `errno`, and allocate nothing on
//! the program's heap.

#![no_std]
#![allow(dead_code)]

extern crate alloc;

mod check;
mod crash;
mod fault;
mod json;
mod kinds;
mod lock;
mod parts;
mod picture;
mod record;
mod site;
mod start;
mod system;
mod thread;
mod trace;
mod types;
mod value;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    system::fail("the run-time support is in disorder; the program may have overwritten it")
}

// `alloc` comes compiled for unwinding, and names this. Nothing unwinds.
core::arch::global_asm!(".weak rust_eh_personality", ".hidden rust_eh_personality", "rust_eh_personality: ud2");
