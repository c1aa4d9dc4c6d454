//! Keeps the output that the manual quotes, and its pictures, true.
//!
//! A `console` block whose first line is `$ glassc ...` must go on with what that command prints in `examples/`.

use std::fs;
use std::path::Path;

use libtest_mimic::Trial;

use crate::golden::{repository, snapshot};
use crate::support::{Finish, GLASSC, Sandbox};

pub fn trials() -> Vec<Trial> {
    trials![tour, views, picture]
}

fn tour(sandbox: &Sandbox) {
    check_quotations(sandbox, &repository().join("docs/tour.md"));
}

fn views(sandbox: &Sandbox) {
    check_quotations(sandbox, &repository().join("docs/views.md"));
}

fn picture(sandbox: &Sandbox) {
    let drawn = output(sandbox, "layout 5-construction.cpp Pump --format svg");
    snapshot(&repository().join("docs/pump.svg"), drawn.as_bytes());
}

fn check_quotations(sandbox: &Sandbox, page: &Path) {
    const OPENING: &str = "```console\n$ glassc ";
    let text = fs::read_to_string(page).unwrap();
    let mut pieces = text.split(OPENING);
    let mut current = pieces.next().unwrap().to_owned();
    assert!(current.len() < text.len(), "{} quotes no command", page.display());
    for piece in pieces {
        let ((arguments, _), (_, rest)) = (piece.split_once('\n').unwrap(), piece.split_once("\n```").unwrap());
        current += &format!("{OPENING}{arguments}\n{}```{rest}", output(sandbox, arguments));
    }
    snapshot(page, current.as_bytes());
}

/// The standard error, on which a trace is narrated, comes first.
fn output(sandbox: &Sandbox, arguments: &str) -> String {
    let mut command = sandbox.command(GLASSC);
    let outcome = command.current_dir(repository().join("examples")).args(arguments.split_whitespace()).outcome();
    format!("{}{}", outcome.stderr, outcome.succeeds().text())
}
