//! glassc's own commands and options, with the text of `--help`. g++'s flags are taken out before these are read.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};

const FLAGS: &str = "\
Flags, as in g++ (every command takes them):
  -o FILE                    Name the output
  -c, -E, -fsyntax-only      Stop after compiling, preprocessing or checking
  -O0, -O2                   Build fastest (the default), or optimise; -O1, -O3 and -Os mean -O2
  -g                         Add debug information for gdb
  --check                    Have the program stop at its first bug, and name it
  -fsanitize=address,undefined,leak
                             Turn on those parts of the check
  --trace[=CLASS,...]        Have the program narrate the lives of its objects on the standard error
  -std=c++23                 Choose the standard, from c++98 on; the default is gnu++20
  -I DIR, -isystem DIR       Look for headers there; -include FILE reads one first
  -D NAME[=VALUE], -U NAME   Define or undefine a macro
  -L DIR, -l NAME, -Wl,...   Link with libraries, or pass options to the linker
  -shared, -fPIC, -static, -static-libstdc++, -no-pie, -pthread
  -fno-exceptions, -fno-rtti, -fno-builtin, -fvisibility=, -march=, -ftemplate-depth=
  -Wall, -Wextra, -Werror, -w, -WNAME, -Wno-NAME
  -MD, -MMD, -MF FILE, -MT TARGET, -MP
                             Write the dependencies for make
  -fno-elide-constructors    Make every copy that the standard allows to be left out
  -fms-extensions            Accept the habits of Visual C++
  -finput-charset=NAME       Read sources saved in GBK, Big5, latin1, ...
  -fpermissive               Turn some errors into warnings
  -x c++, -, @FILE           Take any file as C++; read the standard input; read more arguments";

const PROJECT: &str = "Take the sources and their flags from DIR/compile_commands.json";

const EXAMPLES: &str = "
Examples:
  glassc main.cpp shapes.cpp -o app
  glassc run --check zoo.cpp
  glassc run --trace pump.cpp
  glassc lower pump.cpp --only Pump
  glassc layout -p build
  glassc layout pump.cpp Pump --abi itanium,msvc-x64";

/// A C++ compiler that you can see through
///
/// Builds C++ programs as g++ does, and shows each thing that it did to get there.
#[derive(Debug, Parser)]
#[command(name = "glassc", version, args_conflicts_with_subcommands = true)]
#[command(after_help = format!("{FLAGS}\n{EXAMPLES}"))]
#[command(override_usage = "glassc [FLAGS] FILE... [-o OUT]\n       glassc COMMAND [FLAGS] FILE...")]
pub struct Interface {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Sources, objects and libraries to build
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Build a program and run it, leaving no file
    #[command(after_help = FLAGS)]
    Run(Run),
    /// Print a program as the C that it becomes
    #[command(after_help = FLAGS)]
    Lower(Lower),
    /// Print the layouts and vtables of classes
    #[command(after_help = FLAGS)]
    Layout(Layout),
    /// Write one page that shows source, lowered C and objects side by side
    #[command(after_help = FLAGS)]
    Explain(Explain),
    /// Print a script that teaches a shell these commands
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

pub fn is_command(word: &OsStr) -> bool {
    word.to_str().is_some_and(|word| word == "help" || Command::has_subcommand(word))
}

#[derive(Debug, Args)]
pub struct Run {
    /// Sources, objects and libraries
    #[arg(value_name = "FILE", required = true, value_hint = ValueHint::FilePath)]
    pub files: Vec<PathBuf>,
    /// The program's own arguments
    #[arg(last = true, value_name = "ARGS")]
    pub arguments: Vec<OsString>,
}

#[derive(Debug, Args)]
pub struct Sources {
    /// The sources to show
    #[arg(value_name = "FILE", required_unless_present = "project", value_hint = ValueHint::FilePath)]
    pub files: Vec<PathBuf>,
    #[arg(short, value_name = "DIR", help = PROJECT, value_hint = ValueHint::DirPath)]
    pub project: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct Lower {
    #[command(flatten)]
    pub sources: Sources,
    /// Add the library code that the C needs in order to compile
    #[arg(long)]
    pub full: bool,
    /// Leave out the cleanups that only an exception would run
    #[arg(long, conflicts_with_all = ["full", "emit"])]
    pub no_unwinding: bool,
    /// Show only this function or class; may be repeated
    #[arg(long, value_name = "NAME")]
    pub only: Vec<String>,
    /// Name functions by their real symbols
    #[arg(long)]
    pub mangled: bool,
    /// How far to lower
    #[arg(long, value_enum, default_value = "c")]
    pub emit: Emit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Emit {
    /// C, with a reason on each line that the compiler added
    C,
    /// Cranelift's intermediate form
    Clif,
    /// x86-64 assembly
    Asm,
}

#[derive(Debug, Args)]
pub struct Layout {
    /// The sources, and the classes to show; all of the program's own if none is named
    #[arg(value_name = "FILE|CLASS", required_unless_present = "project", value_hint = ValueHint::FilePath)]
    pub operands: Vec<PathBuf>,
    #[arg(short, value_name = "DIR", help = PROJECT, value_hint = ValueHint::DirPath)]
    pub project: Option<PathBuf>,
    /// Mark where each cache line begins
    #[arg(long, value_name = "BYTES", num_args = 0..=1, require_equals = true, default_missing_value = "64")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    pub cache_lines: Option<u64>,
    /// The object model; several, separated by commas, are shown side by side
    #[arg(long, default_value = "itanium", value_delimiter = ',')]
    #[arg(value_parser = ["itanium", "msvc-x86", "msvc-x64", "book", "book-simple", "book-table"])]
    pub abi: Vec<String>,
    /// The form of the output
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    /// Also show the VTT and the construction vtables
    #[arg(long)]
    pub vtt: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Svg,
}

#[derive(Debug, Args)]
pub struct Explain {
    #[command(flatten)]
    pub sources: Sources,
    /// Run the program, and let the page step through its trace
    #[arg(long)]
    pub run: bool,
    /// The program's own arguments
    #[arg(last = true, value_name = "ARGS", requires = "run")]
    pub arguments: Vec<OsString>,
}
