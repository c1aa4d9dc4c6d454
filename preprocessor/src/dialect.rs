//! What g++'s `-f` flags change about the language, and the pragmas that speak to later phases.

use rustc_hash::FxHashMap;

#[derive(Clone, Debug)]
pub struct Dialect {
    pub exceptions: bool,
    pub rtti: bool,
    /// Unless a flag says, the standard's year decides these two.
    pub sized_deallocation: Option<bool>,
    pub aligned_new: Option<bool>,
    pub threadsafe_statics: bool,
    pub library_names: LibraryNames,
    pub template_depth: u32,
    pub constexpr_depth: u32,
    /// Expressions and statements in one constant evaluation.
    pub constexpr_steps: u32,
}

impl Dialect {
    /// The most that a flag can raise these to, for the stack's sake.
    pub const MAX_TEMPLATE_DEPTH: u32 = 5_000;
    pub const MAX_CONSTEXPR_DEPTH: u32 = 20_000;
    pub const USUAL_TEMPLATE_DEPTH: u32 = 1024;

    pub fn has_sized_deallocation(&self, standard: u32) -> bool {
        self.sized_deallocation.unwrap_or(standard >= 2014)
    }

    pub fn has_aligned_new(&self, standard: u32) -> bool {
        self.aligned_new.unwrap_or(standard >= 2017)
    }
}

impl Default for Dialect {
    fn default() -> Self {
        Dialect {
            exceptions: true,
            rtti: true,
            sized_deallocation: None,
            aligned_new: None,
            threadsafe_statics: true,
            library_names: LibraryNames::default(),
            template_depth: Dialect::USUAL_TEMPLATE_DEPTH,
            constexpr_depth: 512,
            constexpr_steps: 1 << 25,
        }
    }
}

/// Which functions are taken to do what the C standard says of their names: `-fno-builtin` and `-fno-builtin-NAME`.
#[derive(Clone, Debug, Default)]
pub struct LibraryNames {
    pub are_all_unknown: bool,
    pub unknown: Vec<String>,
}

impl LibraryNames {
    pub fn is_trusted(&self, name: &str) -> bool {
        !self.are_all_unknown && !self.unknown.iter().any(|unknown| unknown == name)
    }
}

/// What pragmas, and the attribute `optimize`, ask of the whole unit.
#[derive(Clone, Debug, Default)]
pub struct Requests {
    /// The symbols of `#pragma weak`.
    pub weak: Vec<String>,
    /// `#pragma weak name = target`
    pub weak_aliases: Vec<(String, String)>,
    /// `#pragma redefine_extname old new`
    pub renamed: FxHashMap<String, String>,
    /// `#pragma fortify LEVEL`, by which `<features.h>` passes `_FORTIFY_SOURCE` on.
    pub fortify_level: u8,
    pub signed_overflow_wraps: bool,
    pub anything_may_alias: bool,
}

impl Requests {
    /// Obeys a list such as `O3,unroll-loops`, or says which option it cannot. An option that defines what is
    /// otherwise undefined does no harm to the functions that did not ask for it.
    pub fn optimize(&mut self, options: &str) -> Result<(), String> {
        for option in options.split(',').map(str::trim) {
            match option.strip_prefix("-f").unwrap_or(option).split('=').next().unwrap_or_default() {
                "wrapv" | "no-strict-overflow" => self.signed_overflow_wraps = true,
                "no-strict-aliasing" => self.anything_may_alias = true,
                "trapv"
                | "non-call-exceptions"
                | "pack-struct"
                | "short-enums"
                | "short-wchar"
                | "single-precision-constant"
                | "trivial-auto-var-init" => return Err(format!("the option '{option}' is not supported")),
                _ => {}
            }
        }
        Ok(())
    }
}
