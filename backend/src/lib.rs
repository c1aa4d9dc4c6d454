//! From the lowered form to x86-64 ELF objects.

pub use glassc_link as link;
