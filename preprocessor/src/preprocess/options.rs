//! What the command line tells the preprocessor.

use std::path::PathBuf;

use super::encoding::Charset;
use super::predefined::Code;
use crate::dialect::Dialect;
use crate::library::Library;
use crate::source::PrefixMap;

/// The main file of a translation unit.
#[derive(Clone, Debug)]
pub struct Input {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// The output of `-E`: nothing is predefined or included ahead of it.
    pub is_preprocessed: bool,
}

/// A `-D` or a `-U`.
#[derive(Clone, Debug)]
pub enum MacroOption {
    /// `NAME`, `NAME=BODY` or `NAME(PARAMETERS)=BODY`.
    Define(String),
    Undefine(String),
}

#[derive(Clone, Debug)]
pub struct Options {
    /// The lean library. Without it, every unit gets the system's.
    pub library: Option<&'static Library>,
    /// `-stdlib=libstdc++`: of the lean library, only the portable parts serve.
    pub wants_system_library: bool,
    /// Where the GCC is installed whose libstdc++ that is.
    pub toolchain: PathBuf,
    /// Finds one of the compiler's own headers, such as `stddef.h`, by its name in an `#include`.
    pub embedded: fn(&str) -> Option<&'static [u8]>,
    /// Answers `__has_builtin`.
    pub has_builtin: fn(&str) -> bool,
    /// `-iquote`
    pub quote_directories: Vec<PathBuf>,
    /// `-I`
    pub include_directories: Vec<PathBuf>,
    /// `-isystem`
    pub system_directories: Vec<PathBuf>,
    /// The system's own directories and `-idirafter`, searched after the embedded headers.
    pub standard_directories: Vec<PathBuf>,
    pub macros: Vec<MacroOption>,
    /// The sources of the whole command, among which an imported module may be.
    pub other_sources: Vec<PathBuf>,
    /// `-include`
    pub forced_includes: Vec<String>,
    pub charset: Option<Charset>,
    /// The year of the language standard.
    pub standard: u32,
    /// `-std=gnu++17` rather than `-std=c++17`.
    pub gnu_dialect: bool,
    pub ms_extensions: bool,
    pub dialect: Dialect,
    pub code: Code,
    /// `-trigraphs`, which the strict standards before C++17 imply.
    pub trigraphs: bool,
    /// `-fmacro-prefix-map`
    pub prefix_map: PrefixMap,
    /// Gives the value of `__DATE__` and `__TIME__`, in seconds since 1970 began in the local time zone.
    pub clock: fn() -> u64,
    pub lists_directives: bool,
}

impl Default for Options {
    fn default() -> Self {
        let standard_directories = ["/usr/local/include", "/usr/include/x86_64-linux-gnu", "/usr/include"];
        Options {
            library: None,
            wants_system_library: false,
            toolchain: "/usr".into(),
            embedded: |_| None,
            has_builtin: |_| false,
            quote_directories: Vec::new(),
            include_directories: Vec::new(),
            system_directories: Vec::new(),
            standard_directories: standard_directories.map(PathBuf::from).into(),
            macros: Vec::new(),
            forced_includes: Vec::new(),
            other_sources: Vec::new(),
            charset: None,
            standard: 2020,
            gnu_dialect: true,
            ms_extensions: false,
            dialect: Dialect::default(),
            code: Code::default(),
            trigraphs: false,
            prefix_map: PrefixMap::default(),
            clock: || 0,
            lists_directives: false,
        }
    }
}
