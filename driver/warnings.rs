//! Which warnings are shown, and which of them are errors.

use std::collections::HashMap;

use glassc_frontend::diagnostic::Severity;

/// The warnings that a correct program can get, which `-Wall` asks for. All others are on by default.
const ALL: &[&str] = &[
    "address",
    "catch-value",
    "dangling-reference",
    "delete-non-virtual-dtor",
    "overloaded-virtual",
    "parentheses",
    "pessimizing-move",
    "range-loop-construct",
    "reorder",
    "shallow-copy",
    "slicing",
    "uninitialized",
    "useless-move",
    "virtual-call-in-constructor",
];
/// As g++'s `-Wall` does not have these, or warns in fewer cases, `-Werror` alone must not fail a build over one.
const ADVICE: &[&str] = &[
    "dangling-reference",
    "delete-through-base",
    "overloaded-virtual",
    "pessimizing-move",
    "range-loop-construct",
    "shallow-copy",
    "slicing",
    "template-body",
    "useless-move",
    "virtual-call-in-constructor",
];
/// These are about code that the standard forbids.
const EXTENSIONS: &[&str] = &["c++20-extensions", "narrowing", "pmf-conversions", "pointer-arith", "write-strings"];

#[derive(Clone, Debug, Default)]
pub struct Warnings {
    /// `-w`
    pub are_off: bool,
    /// The last `-WNAME` or `-Wno-NAME` for each name. `error=NAME` is a name too.
    settings: HashMap<String, bool>,
}

impl Warnings {
    /// Takes the text after `-W`. A name that glassc has no warning for changes nothing.
    pub fn set(&mut self, option: &str) {
        let name = option.strip_prefix("no-");
        self.settings.insert(name.unwrap_or(option).to_owned(), name.is_none());
        if let Some(implied) = option.strip_prefix("error=") {
            self.settings.insert(implied.to_owned(), true);
        }
    }

    /// `-pedantic-errors`
    pub fn forbid_extensions(&mut self) {
        EXTENSIONS.iter().for_each(|name| self.set(&format!("error={name}")));
    }

    /// What a warning comes to, if anything.
    pub fn severity(&self, flag: &str) -> Option<Severity> {
        let setting = |name: &str| self.settings.get(name).copied();
        let is_advice = ADVICE.contains(&flag);
        let by_group = || !ALL.contains(&flag) || setting("all") == Some(true);
        if self.are_off || !setting(flag).unwrap_or_else(by_group) {
            return None;
        }
        let is_error = setting(&format!("error={flag}")).or(setting("error").filter(|_| !is_advice)) == Some(true);
        Some(if is_error { Severity::Error } else { Severity::Warning })
    }
}
