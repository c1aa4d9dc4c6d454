//! Finds the start files and libraries of the C runtime where distributions put them, without asking gcc.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::LinkError;

/// Debian, then Fedora and SUSE, then Arch. On Fedora `usr/lib` holds 32-bit files, so it comes last.
const LIBRARY_DIRECTORIES: [&str; 5] =
    ["usr/lib/x86_64-linux-gnu", "lib/x86_64-linux-gnu", "usr/lib64", "lib64", "usr/lib"];

/// Each holds one directory for every installed version of gcc.
const GCC_DIRECTORIES: [&str; 4] = [
    "usr/lib/gcc/x86_64-linux-gnu",
    "usr/lib/gcc/x86_64-redhat-linux",
    "usr/lib/gcc/x86_64-pc-linux-gnu",
    "usr/lib64/gcc/x86_64-suse-linux",
];

const LIBC_PACKAGES: &str = "libc6-dev (Debian, Ubuntu), glibc-devel (Fedora) or glibc (Arch)";
const GCC_PACKAGES: &str = "gcc";
const LIBSTDCXX_PACKAGES: &str = "libstdc++6 (Debian, Ubuntu), libstdc++ (Fedora) or gcc-libs (Arch)";

/// Where this machine keeps its C runtime. Finding it does not depend on the program, so it can overlap compiling.
#[derive(Debug)]
pub struct CRuntime {
    root: PathBuf,
    /// Holds `Scrt1.o`, `crti.o` and `libc.so`.
    pub(crate) libc_directory: PathBuf,
    /// Holds `crtbeginS.o` and `libgcc.a`.
    pub(crate) gcc_directory: PathBuf,
    pub(crate) libstdcxx: PathBuf,
}

impl CRuntime {
    pub fn find() -> Result<Self, LinkError> {
        Self::find_under(Path::new("/"))
    }

    pub fn find_under(root: &Path) -> Result<Self, LinkError> {
        let missing = |file, packages| LinkError::MissingRuntimeFile { file, packages };
        let libc_directory = directory_of(root, "Scrt1.o").ok_or(missing("Scrt1.o", LIBC_PACKAGES))?;
        let gcc_directory = newest_gcc(root).ok_or(missing("crtbeginS.o", GCC_PACKAGES))?;
        let libstdcxx = library(root, "libstdc++.so.6").ok_or(missing("libstdc++.so.6", LIBSTDCXX_PACKAGES))?;
        Ok(Self { root: root.to_owned(), libc_directory, gcc_directory, libstdcxx })
    }

    pub(crate) fn library(&self, name: &str) -> Option<PathBuf> {
        library(&self.root, name)
    }

    /// Where `-l` looks after the user's own directories.
    pub fn search_path(&self) -> impl Iterator<Item = PathBuf> {
        let system = LIBRARY_DIRECTORIES.iter().chain(&["usr/local/lib64", "usr/local/lib"]);
        [self.gcc_directory.clone()].into_iter().chain(system.map(|directory| self.root.join(directory)))
    }
}

fn library(root: &Path, name: &str) -> Option<PathBuf> {
    directory_of(root, name).map(|directory| directory.join(name))
}

fn directory_of(root: &Path, name: &str) -> Option<PathBuf> {
    LIBRARY_DIRECTORIES.iter().map(|directory| root.join(directory)).find(|directory| directory.join(name).is_file())
}

fn newest_gcc(root: &Path) -> Option<PathBuf> {
    GCC_DIRECTORIES.iter().find_map(|parent| {
        let versions = fs::read_dir(root.join(parent)).ok()?.flatten().map(|entry| entry.path());
        versions.filter(|directory| directory.join("crtbeginS.o").is_file()).max_by_key(|directory| version(directory))
    })
}

fn version(directory: &Path) -> Vec<u32> {
    let name = directory.file_name().unwrap_or_default().to_string_lossy();
    name.split('.').map(|part| part.parse().unwrap_or(0)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find_among(files: &[&str]) -> Result<[String; 2], LinkError> {
        let root = tempfile::tempdir().unwrap();
        for file in files {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }
        let found = CRuntime::find_under(root.path())?;
        let relative = |path: PathBuf| path.strip_prefix(root.path()).unwrap().display().to_string();
        Ok([found.libc_directory, found.gcc_directory].map(relative))
    }

    #[test]
    fn debian_takes_the_newest_complete_gcc() {
        let found = find_among(&[
            "usr/lib/x86_64-linux-gnu/Scrt1.o",
            "usr/lib/x86_64-linux-gnu/libstdc++.so.6",
            "usr/lib/gcc/x86_64-linux-gnu/9/crtbeginS.o",
            "usr/lib/gcc/x86_64-linux-gnu/12/crtbeginS.o",
            "usr/lib/gcc/x86_64-linux-gnu/13/cc1",
        ]);
        assert_eq!(found.unwrap(), ["usr/lib/x86_64-linux-gnu", "usr/lib/gcc/x86_64-linux-gnu/12"]);
    }

    #[test]
    fn fedora_passes_over_32_bit_files() {
        let found = find_among(&[
            "usr/lib/Scrt1.o",
            "usr/lib64/Scrt1.o",
            "usr/lib64/libstdc++.so.6",
            "usr/lib/gcc/x86_64-redhat-linux/14/crtbeginS.o",
        ]);
        assert_eq!(found.unwrap(), ["usr/lib64", "usr/lib/gcc/x86_64-redhat-linux/14"]);
    }

    #[test]
    fn arch_has_dotted_versions() {
        let found = find_among(&[
            "usr/lib/Scrt1.o",
            "usr/lib/libstdc++.so.6",
            "usr/lib/gcc/x86_64-pc-linux-gnu/14.2.1/crtbeginS.o",
        ]);
        assert_eq!(found.unwrap(), ["usr/lib", "usr/lib/gcc/x86_64-pc-linux-gnu/14.2.1"]);
    }

    #[test]
    fn a_missing_file_is_named_with_its_package() {
        let files = ["usr/lib64/Scrt1.o", "usr/lib/gcc/x86_64-redhat-linux/14/crtbeginS.o"];
        let wanted = [("Scrt1.o", "glibc-devel"), ("crtbeginS.o", "install gcc"), ("libstdc++.so.6", "gcc-libs")];
        for (present, (file, package)) in wanted.into_iter().enumerate() {
            let message = find_among(&files[..present]).unwrap_err().to_string();
            assert!(message.contains(file) && message.contains(package), "{message}");
        }
    }
}
