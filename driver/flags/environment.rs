//! The environment variables that g++ and its linker take as more flags.

use std::env;
use std::path::PathBuf;
use std::sync::LazyLock;

use tz::TimeZone;

use super::{Flags, Input};

impl Flags {
    pub fn read_environment(&mut self) {
        self.preprocess.include_directories.extend(directories("CPATH"));
        self.preprocess.system_directories.extend(directories("CPLUS_INCLUDE_PATH"));
        self.library_directories.extend(directories("LIBRARY_PATH"));
        self.read_run_path();
        self.read_dependency_file();
    }

    /// The headers of a newer GCC need its library too, also when the program runs.
    pub(super) fn use_toolchain(&mut self, prefix: PathBuf) {
        let directories = ["lib64", "lib"].map(|name| std::path::absolute(prefix.join(name)).unwrap_or_default());
        if let Some(directory) = directories.into_iter().find(|directory| directory.join("libstdc++.so").exists()) {
            self.pass_to_linker(["-rpath", &directory.to_string_lossy()]);
            self.library_directories.push(directory);
        }
        self.preprocess.toolchain = prefix;
    }

    fn read_run_path(&mut self) {
        let names_path = |input: &Input| {
            matches!(input, Input::LinkerOption(option)
                if option == "-R" || option.trim_start_matches('-').split('=').next() == Some("rpath"))
        };
        if let Some(path) = text("LD_RUN_PATH").filter(|_| !self.inputs.iter().any(names_path)) {
            self.pass_to_linker(["-rpath", &path]);
        }
    }

    /// Each is `FILE`, or `FILE TARGET`.
    fn read_dependency_file(&mut self) {
        let of_user = text("DEPENDENCIES_OUTPUT");
        let omits_system = of_user.is_some();
        let Some(setting) = of_user.or(text("SUNPRO_DEPENDENCIES")).filter(|_| !self.dependencies.is_wanted) else {
            return;
        };
        let (file, target) = setting.split_once(' ').map_or((&*setting, None), |(file, target)| (file, Some(target)));
        let flags = &mut self.dependencies;
        (flags.is_wanted, flags.appends, flags.file) = (true, true, Some(file.into()));
        (flags.omits_system, flags.omits_source) = (omits_system, !omits_system);
        flags.targets.extend(target.map(|target| target.as_bytes().to_owned()));
    }
}

/// One time for the whole build: the one that a reproducible build asks for, or else the present one in `TZ`.
pub(super) fn local_time() -> u64 {
    static TIME: LazyLock<u64> = LazyLock::new(|| {
        text("SOURCE_DATE_EPOCH").and_then(|seconds| seconds.parse().ok()).unwrap_or_else(|| {
            let zone = env::var("TZ").map_or_else(|_| TimeZone::local(), |name| TimeZone::from_posix_tz(&name));
            let offset = zone.ok().and_then(|zone| Some(zone.find_current_local_time_type().ok()?.ut_offset()));
            let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
            now.saturating_add_signed(offset.unwrap_or(0).into())
        })
    });
    *TIME
}

fn text(variable: &str) -> Option<String> {
    env::var(variable).ok().filter(|value| !value.is_empty())
}

/// An empty element of the list means the working directory.
fn directories(variable: &str) -> Vec<PathBuf> {
    let Some(list) = env::var_os(variable).filter(|list| !list.is_empty()) else { return Vec::new() };
    env::split_paths(&list).map(|path| if path.as_os_str().is_empty() { ".".into() } else { path }).collect()
}
