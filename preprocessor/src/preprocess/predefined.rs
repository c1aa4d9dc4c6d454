//! The text that is read ahead of every translation unit [cpp.predefined].

use super::options::{MacroOption, Options};

/// What does not depend on the command line.
const TARGET: &str = include_str!("predefined.h");

/// What the flags say about the code, which a program can ask through macros.
#[derive(Clone, Copy, Debug, Default)]
pub struct Code {
    pub optimization: Optimization,
    /// `-fno-inline`
    pub never_inlines: bool,
    pub fast_math: bool,
    pub position: Position,
    pub instructions: Instructions,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Optimization {
    #[default]
    None,
    Debugging,
    Speed,
    Size,
}

/// The number is 1 for the flag in lower case, and 2 for that in capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Fixed,
    /// `-fPIE`
    Executable(u8),
    /// `-fPIC`
    Library(u8),
}

impl Default for Position {
    fn default() -> Self {
        Position::Executable(2)
    }
}

/// The code is for x86-64-v2, unless the flags name an older processor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Instructions {
    Baseline,
    #[default]
    Unstated,
    /// A flag names this level or a later one. Only then is the program told, since it will expect the intrinsics.
    Version2,
}

pub(super) fn macros(options: &Options) -> String {
    let version = match options.standard {
        ..2011 => "199711L",
        2011..2014 => "201103L",
        2014..2017 => "201402L",
        2017..2020 => "201703L",
        2020..2023 => "202002L",
        2023.. => "202302L",
    };
    let (dialect, code, year) = (&options.dialect, options.code, options.standard);
    let is_optimized = code.optimization != Optimization::None;
    let (pic, pie) = match code.position {
        Position::Fixed => (0, 0),
        Position::Executable(level) => (level, level),
        Position::Library(level) => (level, 0),
    };
    let groups = [
        (options.gnu_dialect, "linux=1 unix=1 __GLIBCXX_TYPE_INT_N_0=__int128 __GLIBCXX_BITSIZE_INT_N_0=128"),
        (!options.gnu_dialect, "__STRICT_ANSI__=1"),
        (dialect.exceptions, "__EXCEPTIONS=1 __cpp_exceptions=199711L"),
        (dialect.rtti, "__GXX_RTTI=1 __cpp_rtti=199711L"),
        (dialect.threadsafe_statics, "__cpp_threadsafe_static_init=200806L"),
        (dialect.has_sized_deallocation(year), "__cpp_sized_deallocation=201309L"),
        (dialect.has_aligned_new(year), "__cpp_aligned_new=201606L"),
        (is_optimized, "__OPTIMIZE__=1"),
        (code.optimization == Optimization::Size, "__OPTIMIZE_SIZE__=1"),
        (!is_optimized || code.never_inlines, "__NO_INLINE__=1"),
        (
            code.fast_math,
            "__FAST_MATH__=1 __NO_MATH_ERRNO__=1 __FINITE_MATH_ONLY__=1 __GCC_IEC_559=0 __GCC_IEC_559_COMPLEX=0",
        ),
        (!code.fast_math, "__FINITE_MATH_ONLY__=0 __GCC_IEC_559=2 __GCC_IEC_559_COMPLEX=2"),
        (pic > 0, &format!("__PIC__={pic} __pic__={pic}")),
        (pie > 0, &format!("__PIE__={pie} __pie__={pie}")),
        (code.instructions == Instructions::Version2, "__SSE3__=1 __SSSE3__=1 __SSE4_1__=1 __SSE4_2__=1 __POPCNT__=1"),
    ];
    let definitions = groups.iter().filter(|(applies, _)| *applies).flat_map(|(_, group)| group.split(' '));
    let definitions: String = definitions.map(|each| format!("#define {}\n", each.replace('=', " "))).collect();
    format!("#define __cplusplus {version}\n{definitions}{TARGET}")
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
