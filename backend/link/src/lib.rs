//! Links objects into an executable, in process.
