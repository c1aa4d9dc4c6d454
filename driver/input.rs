//! Reading what the command line names.

use std::fs::File;
use std::path::Path;

use glassc_frontend::preprocess::read_source;

use crate::failure::Failure;

/// Reads a file, or the standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let read = || {
        if path == "-" {
            return read_source(std::io::stdin(), 0);
        }
        let file = File::open(path)?;
        read_source(&file, file.metadata()?.len())
    };
    read().map_err(|error| Failure::Read(path.to_owned(), error))
}
