//! The text that is read ahead of every translation unit [cpp.predefined].

use super::options::{MacroOption, Options};

/// What does not depend on the command line.
const TARGET: &str = include_str!("predefined.h");

pub(super) fn macros(options: &Options) -> String {
    let version = match options.standard {
        ..2011 => "199711L",
        2011..2014 => "201103L",
        2014..2017 => "201402L",
        // A later standard is accepted, but programs must not be told that its features are there.
        2017.. => "201703L",
    };
    let dialect = if options.gnu_dialect { "#define linux 1\n#define unix 1" } else { "#define __STRICT_ANSI__ 1" };
    format!("#define __cplusplus {version}\n{dialect}\n{TARGET}")
}

pub(super) fn command_line(options: &Options) -> String {
    let directive = |option: &MacroOption| {
        let text = match option {
            MacroOption::Define(text) => {
                let (name, body) = text.split_once('=').unwrap_or((text, "1"));
                format!("#define {name} {body}")
            }
            MacroOption::Undefine(name) => format!("#undef {name}"),
        };
        // The second newline keeps a final backslash from swallowing the next option.
        format!("{}\n\n", text.lines().next().unwrap_or_default())
    };
    options.macros.iter().map(directive).collect()
}
