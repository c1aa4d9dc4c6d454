//! The rule for make that `-M` and `-MD` write: which headers an object depends on.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use glassc_frontend::preprocess::Dependency;

#[derive(Clone, Debug, Default)]
pub struct DependencyFlags {
    pub is_wanted: bool,
    /// `-MM` or `-MMD`
    pub omits_system: bool,
    pub omits_source: bool,
    /// The rule is added to what the file holds, as when the environment names that.
    pub appends: bool,
    /// `-MP`
    pub has_phony_targets: bool,
    /// `-MF`
    pub file: Option<PathBuf>,
    /// `-MT` and `-MQ`
    pub targets: Vec<Vec<u8>>,
}

impl DependencyFlags {
    pub fn add_quoted_target(&mut self, target: &Path) {
        self.targets.push(quote(target));
    }

    pub fn rule(&self, default_target: &Path, source: &Path, headers: &[Dependency]) -> Vec<u8> {
        let headers = headers.iter().filter(|header| !(header.is_system && self.omits_system));
        let headers: Vec<_> = headers.map(|header| quote(&header.path)).collect();
        let mut rule = if self.targets.is_empty() { quote(default_target) } else { self.targets.join(&b' ') };
        rule.push(b':');
        if source != "-" && !self.omits_source {
            rule.extend([b" ", &quote(source)[..]].concat());
        }
        rule.extend(headers.iter().flat_map(|header| [b" \\\n ", &header[..]].concat()));
        rule.push(b'\n');
        if self.has_phony_targets {
            rule.extend(headers.iter().flat_map(|header| [&header[..], b":\n"].concat()));
        }
        rule
    }
}

/// A path as make reads it.
fn quote(path: &Path) -> Vec<u8> {
    let mut quoted = Vec::new();
    for &byte in path.strip_prefix(".").unwrap_or(path).as_os_str().as_bytes() {
        match byte {
            b' ' | b'\t' | b'#' => quoted.extend([b'\\', byte]),
            b'$' => quoted.extend(b"$$"),
            _ => quoted.push(byte),
        }
    }
    quoted
}
