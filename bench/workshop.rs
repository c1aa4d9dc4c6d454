//! The compilers, a scratch folder, and the stopwatch.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use tempfile::TempDir;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub struct Workshop {
    glassc: PathBuf,
    clang: PathBuf,
    rounds: usize,
    choice: Choice,
    scratch: TempDir,
}

/// Which programs are measured.
pub struct Choice {
    /// A text that their names hold.
    pub only: String,
    /// Where they lie, if not in the repository.
    pub folder: Option<PathBuf>,
}

impl Workshop {
    pub fn new(glassc: Option<PathBuf>, clang: PathBuf, rounds: usize, choice: Choice) -> Result<Self> {
        let glassc = glassc.map_or_else(build_release, |path| Ok(path.canonicalize()?))?;
        Ok(Workshop { glassc, clang, rounds, choice, scratch: TempDir::new()? })
    }

    /// The programs in a folder of the repository whose names start with `prefix`.
    pub fn programs(&self, folder: &str, prefix: &str) -> Result<Vec<PathBuf>> {
        let listing = fs::read_dir(self.choice.folder.clone().unwrap_or_else(|| repository().join(folder)))?;
        let mut paths = listing.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        paths.retain(|path| {
            path.extension() == Some("cpp".as_ref()) && name(path).starts_with(prefix) && self.wants(&name(path))
        });
        paths.sort();
        Ok(paths)
    }

    pub fn wants(&self, name: &str) -> bool {
        name.contains(&self.choice.only)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        fs::write(self.path(name), text)?;
        Ok(self.path(name))
    }

    pub fn binary(&self) -> &Path {
        &self.glassc
    }

    pub fn clang_binary(&self) -> &Path {
        &self.clang
    }

    pub fn glassc(&self, flags: &str, source: &Path) -> Command {
        self.compiler(&self.glassc, flags, source)
    }

    pub fn glassc_on_project(&self, view: &str, database: &Path) -> Command {
        let mut command = self.command(&self.glassc);
        command.args([view, "-o", "view", "-p"]).arg(database);
        command
    }

    pub fn gxx(&self, flags: &str, source: &Path) -> Command {
        self.compiler("g++", &format!("-std=gnu++17 -fuse-ld=mold {flags}"), source)
    }

    /// `.ci/run` installs it.
    pub fn gcc_16(&self, flags: &str, source: &Path) -> Command {
        self.compiler(repository().join("target/gcc-16/bin/g++"), &format!("-fuse-ld=mold {flags}"), source)
    }

    pub fn clang(&self, flags: &str, source: &Path) -> Command {
        self.compiler(&self.clang, &format!("-std=gnu++17 -fuse-ld=mold {flags}"), source)
    }

    fn compiler(&self, program: impl AsRef<OsStr>, flags: &str, source: &Path) -> Command {
        let mut command = self.command(program);
        command.args(flags.split_whitespace()).arg("-w").arg(source);
        command
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.scratch).stdin(Stdio::null());
        command
    }

    /// The median milliseconds of each command. They take turns, so that a busy machine slows them alike.
    pub fn race<const N: usize>(&self, commands: [Command; N]) -> Result<[f64; N]> {
        self.race_with(commands, [true; N])
    }

    /// The same, where some commands may fail.
    pub fn race_with<const N: usize>(&self, mut commands: [Command; N], must_succeed: [bool; N]) -> Result<[f64; N]> {
        let mut times = [const { Vec::new() }; N];
        for _ in 0..self.rounds {
            for ((command, times), must_succeed) in commands.iter_mut().zip(&mut times).zip(must_succeed) {
                let start = Instant::now();
                let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
                times.push(start.elapsed().as_secs_f64() * 1000.0);
                if !status.is_ok_and(|status| status.success() || !must_succeed) {
                    output(command.stderr(Stdio::piped()))?;
                    return Err(format!("{command:?} fails now and then").into());
                }
            }
        }
        Ok(times.map(|mut times| {
            times.sort_by(f64::total_cmp);
            times[times.len() / 2]
        }))
    }

    /// The most memory that a command or one of its children held, in megabytes.
    pub fn peak_memory(&self, command: &Command) -> Result<f64> {
        Ok(self.output_and_peak_memory(command)?.1)
    }

    pub fn output_and_peak_memory(&self, command: &Command) -> Result<(Vec<u8>, f64)> {
        let (printed, kilobytes) = self.output_and_usage(command, "%M")?;
        Ok((printed, kilobytes / 1024.0))
    }

    /// The seconds for which a command and its children kept a processor busy.
    pub fn processor_time(&self, command: &Command) -> Result<f64> {
        Ok(self.output_and_usage(command, "%U %S")?.1)
    }

    /// The usage is the sum of those figures of GNU's `time`.
    fn output_and_usage(&self, command: &Command, figures: &str) -> Result<(Vec<u8>, f64)> {
        let mut timed = self.command("time");
        let printed =
            output(timed.args(["-f", figures, "-o", "usage"]).arg(command.get_program()).args(command.get_args()))?;
        let usage = fs::read_to_string(self.path("usage"))?;
        Ok((printed, usage.split_whitespace().map(|figure| Ok(figure.parse::<f64>()?)).sum::<Result<_>>()?))
    }
}

/// Runs a command that must succeed, and returns what it printed.
pub fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output().map_err(|error| format!("cannot run {:?}: {error}", command.get_program()))?;
    if !output.status.success() {
        return Err(format!("{command:?} failed:\n{:.2000}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(output.stdout)
}

pub fn name(program: &Path) -> String {
    program.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn build_release() -> Result<PathBuf> {
    let arguments = ["build", "--release", "--bin", "glassc", "--target-dir", "target"];
    output(Command::new(env!("CARGO")).args(arguments).current_dir(repository()).stderr(Stdio::inherit()))?;
    Ok(repository().join("target/release/glassc"))
}
