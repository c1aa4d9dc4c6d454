//! Running commands in a scratch folder, and saying what they should have done. A failed check panics.

use std::ffi::OsStr;
use std::fs;
use std::ops::Range;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use libtest_mimic::Trial;
use tempfile::TempDir;

use crate::known;

pub const GLASSC: &str = env!("CARGO_BIN_EXE_glassc");

/// [`GLASSC`], unless `GLASSC_BINARY` names another. A long run is much quicker with a release build.
pub fn compiler() -> PathBuf {
    std::env::var_os("GLASSC_BINARY").map_or(GLASSC.into(), PathBuf::from)
}

/// What ends a command that hangs. It is no measure of speed.
const PATIENCE: &str = "120s";

/// A test that works in a sandbox of its own.
pub fn trial(name: &str, test: impl FnOnce(&Sandbox) + Send + 'static) -> Trial {
    Trial::test(name.trim_start_matches("runner::").replace("::", "/"), || {
        test(&Sandbox { directory: TempDir::new()? });
        Ok(())
    })
}

/// The seeds of a random test: those of the quick run, unless `GLASSC_SEEDS=FIRST..END` chooses others.
pub fn seeds(quick: Range<u64>) -> Vec<u64> {
    let Ok(range) = std::env::var("GLASSC_SEEDS") else { return quick.collect() };
    let (first, end) = range.split_once("..").expect("GLASSC_SEEDS=FIRST..END");
    (first.parse().unwrap()..end.parse().unwrap()).collect()
}

/// A test for each batch of [`seeds`], named after its first. A seed that is known to differ gets a test of its own.
pub fn seeded_trials(
    name: &str,
    quick: Range<u64>,
    batch: usize,
    check: impl Fn(&[u64], &Sandbox) + Copy + Send + 'static,
) -> Vec<Trial> {
    let is_known = |seed: &u64| known::differences(name).any(|known| known == seed.to_string());
    let (differing, agreeing): (Vec<_>, Vec<_>) = seeds(quick).into_iter().partition(is_known);
    let agreeing = agreeing.chunks(batch).map(<[u64]>::to_vec);
    let agreeing = agreeing.map(|seeds| trial(&format!("{name}/{}", seeds[0]), move |sandbox| check(&seeds, sandbox)));
    let differing = differing.into_iter().map(|seed| {
        let expect =
            move |sandbox: &Sandbox| known::expect_difference(&format!("seed {seed}"), || check(&[seed], sandbox));
        trial(&format!("{name}/{seed}/differs"), expect)
    });
    agreeing.chain(differing).collect()
}

/// A test that needs more than Rust and g++. `.ci/run` installs the rest and runs these with `--ignored`.
pub fn needing_packages(trial: Trial) -> Trial {
    trial.with_ignored_flag(true)
}

/// A scratch folder in which commands run.
pub struct Sandbox {
    directory: TempDir,
}

impl Sandbox {
    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, contents)).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The names in the folder, sorted.
    pub fn files(&self) -> Vec<String> {
        entries(self.directory.path()).iter().map(|path| path.file_name().unwrap().to_string_lossy().into()).collect()
    }

    /// Runs glassc with arguments that are separated by blanks.
    pub fn glassc(&self, arguments: &str) -> Outcome {
        self.command(compiler()).args(arguments.split_whitespace()).outcome()
    }

    /// Runs a line of shell, in which `glassc` is on the path.
    pub fn shell(&self, line: &str) -> Outcome {
        let path = format!("{}:{}", compiler().parent().unwrap().display(), std::env::var("PATH").unwrap());
        self.command("sh").args(["-c", line]).env("PATH", path).outcome()
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new("timeout");
        command.args(["--signal=KILL", PATIENCE]).arg(program).current_dir(&self.directory).stdin(Stdio::null());
        command
    }
}

pub trait Finish {
    fn outcome(&mut self) -> Outcome;
}

impl Finish for Command {
    fn outcome(&mut self) -> Outcome {
        let output = self.output().unwrap();
        Outcome {
            command: self.get_args().skip(2).collect::<Vec<_>>().join(" ".as_ref()).to_string_lossy().into_owned(),
            status: output.status.code().or(output.status.signal().map(|signal| 128 + signal)).unwrap(),
            stdout: output.stdout,
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }
}

#[must_use]
pub struct Outcome {
    command: String,
    /// As a shell gives it: 128 and more for a signal.
    pub status: i32,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Outcome {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into_owned()
    }

    #[track_caller]
    pub fn exits(&self, status: i32) -> &Self {
        let Outcome { command, stderr, .. } = self;
        assert!(self.status == status, "`{command}` exited with {}, not {status}\n{stderr:.3000}", self.status);
        self
    }

    #[track_caller]
    pub fn succeeds(&self) -> &Self {
        self.exits(0)
    }

    /// Succeeds without a word on the standard error.
    #[track_caller]
    pub fn is_quiet(&self) -> &Self {
        assert!(self.succeeds().stderr.is_empty(), "`{}` said:\n{:.3000}", self.command, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(&self, expected: impl AsRef<[u8]>) -> &Self {
        assert_same(&self.succeeds().stdout, expected.as_ref(), &format!("the output of `{}`", self.command));
        self
    }

    #[track_caller]
    pub fn says(&self, part: &str) -> &Self {
        assert!(self.stderr.contains(part), "`{}` did not say \"{part}\", but:\n{:.3000}", self.command, self.stderr);
        self
    }

    /// Exits with 1, and says why.
    #[track_caller]
    pub fn refuses(&self, part: &str) -> &Self {
        self.exits(1).says(part)
    }
}

#[track_caller]
pub fn assert_same(actual: &[u8], expected: &[u8], subject: &str) {
    if actual != expected {
        let (actual, expected) = (String::from_utf8_lossy(actual), String::from_utf8_lossy(expected));
        let diff =
            similar::TextDiff::from_lines(&expected, &actual).unified_diff().header("expected", "actual").to_string();
        panic!("{subject} differs:\n{diff:.4000}");
    }
}

/// Leaves a generated program where it outlives its sandbox, so that a failure can be looked into.
pub fn keep(name: &str, source: impl AsRef<[u8]>) -> String {
    let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, source).unwrap();
    path
}

/// What a folder holds, sorted.
pub fn entries(directory: &Path) -> Vec<PathBuf> {
    let listing = fs::read_dir(directory).unwrap_or_else(|error| panic!("{}: {error}", directory.display()));
    let mut paths: Vec<_> = listing.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}
