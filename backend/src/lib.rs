//! From the lowered form to x86-64 ELF objects, through Cranelift.
