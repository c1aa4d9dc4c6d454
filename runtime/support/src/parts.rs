//! The parts of the check, and its marks. Lowering and the run-time support read their codes from this one file.

/// Bounds and lifetimes: `-fsanitize=address`.
pub const MEMORY: u8 = 1;
/// Arithmetic, null pointers, indices, casts and missing returns: `-fsanitize=undefined`.
pub const UNDEFINED: u8 = 1 << 1;
/// `-fsanitize=leak`
pub const LEAKS: u8 = 1 << 2;
/// Values that were never set.
pub const UNSET: u8 = 1 << 3;
pub const ALL: u8 = MEMORY | UNDEFINED | LEAKS | UNSET;

/// What else a unit tells the check: it defines `main`, or a global `operator new` or `operator delete`.
pub const HAS_MAIN: u8 = 1 << 4;
pub const REPLACES_NEW: u8 = 1 << 5;

/// Each of the two marks, for all the bytes whose marks share a word.
pub const UNSET_MARKS: u64 = 0x5555_5555_5555_5555;
pub const SUSPECT_MARKS: u64 = UNSET_MARKS << 1;
