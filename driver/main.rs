//! The `glassc` command. `flags` and `interface` read the command line, `commands` obeys it through `pipeline`,
//! which makes a `unit` of each source, and `report` and `output` write what comes of it.

mod commands;
mod console;
mod dependencies;
mod failure;
mod flags;
mod input;
mod interface;
mod joint;
mod memory;
mod output;
mod pipeline;
mod project;
mod report;
mod response_file;
mod standards;
mod threads;
mod unit;
mod warnings;
mod watchdog;

use failure::Failure;

#[global_allocator]
static HEAP: memory::Heap = memory::Heap;

fn main() {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    if words == [watchdog::ARGUMENT] {
        return watchdog::serve();
    }
    let exit = |outcome: Result<i32, Failure>| std::process::exit(outcome.unwrap_or_else(Failure::report));
    exit(threads::run_on_pool(move || exit(commands::dispatch(words))));
}
