//! What to link, in the terms of g++'s command line.

use std::path::PathBuf;

#[derive(Debug, Default)]
pub struct Request {
    pub kind: OutputKind,
    pub runtime: RuntimeChoice,
    /// The name that the output will be given. Nothing is written there.
    pub output_name: String,
    /// In command-line order, which decides what is taken from an archive.
    pub inputs: Vec<Input>,
    /// `-L`
    pub library_directories: Vec<PathBuf>,
    pub support: Option<Support>,
}

/// An object that an executable gets if it is asked for, or if one of its symbols is missing. A shared library leaves
/// those symbols to the executable.
#[derive(Debug, Clone, Copy)]
pub struct Support {
    pub bytes: &'static [u8],
    /// How its symbols start.
    pub prefix: &'static str,
    pub is_asked_for: bool,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum OutputKind {
    #[default]
    PositionIndependentExecutable,
    /// `-no-pie`
    FixedExecutable,
    /// `-static`
    StaticExecutable,
    /// `-shared`
    SharedLibrary,
}

/// How the program departs from the usual start files and libraries.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct RuntimeChoice {
    /// `-static-libstdc++`
    pub has_static_libstdcxx: bool,
    /// `-static-libgcc`
    pub has_static_libgcc: bool,
    /// `-nostartfiles`
    pub lacks_start_files: bool,
    /// `-nodefaultlibs`
    pub lacks_libraries: bool,
    /// `-ffast-math`: the processor takes the tiniest floating values as zero.
    pub flushes_denormals: bool,
}

#[derive(Debug)]
pub enum Input {
    /// An object that glassc has just compiled, under the name of its source.
    Compiled { name: String, bytes: Vec<u8> },
    /// An object, archive, shared library or linker script.
    File(PathBuf),
    /// `-lNAME`
    Library(String),
    /// One word of `-Wl,` or `-Xlinker`.
    Option(String),
}
