//! The `glassc` command.

fn main() {}
