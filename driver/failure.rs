//! Why a command failed.

use std::io;
use std::path::PathBuf;

use glassc_backend::link::LinkError;

use crate::console;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The diagnostics have been printed, and there is nothing to add.
    #[error("compilation failed")]
    Reported,
    #[error("{0}")]
    Message(String),
    #[error("cannot read '{}': {}", .0.display(), describe(.1))]
    Read(PathBuf, io::Error),
    #[error("cannot write '{}': {}", .0.display(), describe(.1))]
    Write(PathBuf, io::Error),
    #[error("the output would overwrite the input '{}'", .0.display())]
    Overwrite(PathBuf),
    #[error(transparent)]
    Link(#[from] LinkError),
}

impl Failure {
    pub fn of(error: impl ToString) -> Failure {
        Failure::Message(error.to_string())
    }

    /// Prints the failure, and returns the exit status.
    pub fn report(self) -> i32 {
        match self {
            Failure::Reported => {}
            // Whoever closed the pipe has seen enough.
            Failure::Write(_, error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            Failure::Link(LinkError::Symbols(problems)) => {
                problems.iter().for_each(|problem| console::plain("error", problem))
            }
            failure => console::plain("error", failure),
        }
        1
    }
}

/// An I/O error without its number.
fn describe(error: &io::Error) -> String {
    error.to_string().split(" (os error").next().unwrap_or_default().to_owned()
}
