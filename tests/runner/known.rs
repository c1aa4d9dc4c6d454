//! The list of cases in which an oracle is known to differ.

use std::panic::{AssertUnwindSafe, catch_unwind};

const LIST: &str = include_str!("../known-differences.txt");

pub fn differences(test: &str) -> impl Iterator<Item = &'static str> {
    LIST.lines().filter_map(move |line| line.strip_prefix(test)?.strip_prefix(' ')?.split(' ').next())
}

/// Runs a check that must fail.
pub fn expect_difference(case: &str, check: impl FnOnce()) {
    let has_failed = catch_unwind(AssertUnwindSafe(check)).is_err();
    assert!(has_failed, "{case} no longer differs; take it out of tests/known-differences.txt");
}
