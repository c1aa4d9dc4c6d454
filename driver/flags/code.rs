//! The flags that shape the language and the code: `-f`, `-m`, `-O` and `-g`.
//!
//! Each is obeyed, or is listed here as one that a valid program cannot observe. Any other is refused.

use glassc_frontend::dialect::Dialect;
use glassc_frontend::preprocess::{Charset, Instructions, Optimization, Position};
use glassc_frontend::visibility::Visibility;
use glassc_lowering::check::parts;

use super::Flags;
use crate::console;
use crate::failure::Failure;

/// Harmless as `-fNAME` and as `-fno-NAME`: they tune g++'s optimiser, its messages or its debug information, or
/// only permit what glassc never does. A final `*` stands for any text.
const TUNING: &str = "align-* asynchronous-unwind-tables common data-sections debug-types-section devirtualize* \
    eliminate-unused-debug-* expensive-optimizations fat-lto-objects fp-contract=* function-sections gcse* ident \
    inline-* ipa-* jump-tables lto* math-errno merge-constants merge-debug-strings omit-frame-pointer \
    optimize-sibling-calls pch-preprocess peel-loops plt prefetch-loop-arrays random-seed* record-gcc-switches \
    reorder-* sanitize-address-use-after-scope sanitize-recover* schedule-insns* semantic-interposition signed-zeros strict-enums tls-model=* tracer trapping-math tree-* \
    unroll-* unswitch-loops unwind-tables use-ld=* use-linker-plugin var-tracking* vect-cost-model* \
    working-directory constexpr-cache-depth=* \
    diagnostics-show-* diagnostics-color=auto diagnostics-format=text diagnostics-plain-output diagnostics-urls* \
    diagnostics-path-format=* diagnostics-minimum-margin-width=* elide-type message-length=* show-column \
    template-backtrace-limit=* track-macro-expansion*";

/// They ask for what glassc does anyway.
const USUAL: &str = "-fsigned-char -fno-unsigned-char -fsigned-bitfields -fno-short-enums -fno-short-wchar \
    -fexec-charset=UTF-8 -fexec-charset=utf-8 -fno-stack-protector -fno-stack-clash-protection -fcf-protection=none \
    -fuse-cxa-atexit -foperator-names -fdollars-in-identifiers -fextended-identifiers -fhosted -fno-trapv \
    -fno-openmp -fno-check-new -fno-char8_t -fdelete-null-pointer-checks -fexcess-precision=* \
    -m64 -mtune=* -mmmx -msse -msse2 -mfpmath=sse -momit-leaf-frame-pointer -mno-omit-leaf-frame-pointer \
    -mno-avx* -mno-fma -mno-ms-bitfields -mcmodel=small -mtls-dialect=gnu";

/// They ask for a defence that glassc's code lacks. The program means the same, so they only warn.
const HARDENING: &str = "-fstack-protector* -fstack-clash-protection -fcf-protection*";

/// The members of `-fsanitize=undefined` that the check covers. Each turns on all of them.
const UNDEFINED_CHECKS: &str = "bounds bounds-strict integer-divide-by-zero null object-size return shift shift-exponent \
    signed-integer-overflow vla-bound vptr";

/// The processors of `-march=` that lack some of x86-64-v2, and the others.
const OLD_PROCESSORS: &str = "x86-64 nocona core2 k8* opteron* athlon64* athlon-fx amdfam10 barcelona btver1 bonnell \
    atom eden-* nano*";
const NEW_PROCESSORS: &str = "native nehalem corei7* westmere sandybridge ivybridge core-avx* haswell broadwell \
    skylake* cannonlake icelake-* cascadelake cooperlake tigerlake rocketlake alderlake raptorlake meteorlake \
    sapphirerapids silvermont slm goldmont* tremont knl knm bdver* btver2 znver*";

/// What may follow `-g`: first the forms that ask for debug information, then those that only shape it.
const DEBUG_LEVELS: &str = "-g -g1 -g2 -g3 -ggdb -ggdb1 -ggdb2 -ggdb3 -gdwarf -gdwarf-*";
const DEBUG_DETAILS: &str = "-gno-* -gz* -gcolumn-info -gstrict-dwarf -grecord-gcc-switches -gsplit-dwarf -gpubnames \
    -ggnu-pubnames -gdwarf32 -gvariable-location-views -gstatement-frontiers -ginline-points";

impl Flags {
    /// Returns whether the flag is supported.
    pub(super) fn set_code(&mut self, flag: &str) -> Result<bool, Failure> {
        let is_known = match flag.split_at_checked(2) {
            Some(("-O", level)) => self.set_optimization(level),
            Some(("-g", _)) => self.set_debugging(flag),
            Some(("-m", _)) => self.set_machine(flag),
            Some(("-f", name)) => {
                let (name, is_on) = name.strip_prefix("no-").map_or((name, true), |name| (name, false));
                self.set_switch(name, is_on) || self.set_setting(flag)? || is_listed(TUNING, name)
            }
            _ => false,
        };
        if is_known || is_listed(USUAL, flag) {
            return Ok(true);
        }
        if is_listed(HARDENING, flag) {
            console::plain("warning", format!("'{flag}' has no effect: glassc does not harden code"));
        }
        Ok(is_listed(HARDENING, flag))
    }

    fn set_optimization(&mut self, level: &str) -> bool {
        let code = &mut self.preprocess.code;
        code.optimization = match level {
            "g" => Optimization::Debugging,
            "s" | "z" => Optimization::Size,
            "" | "fast" => Optimization::Speed,
            number => match number.parse::<u32>() {
                Ok(0) => Optimization::None,
                Ok(_) => Optimization::Speed,
                Err(_) => return false,
            },
        };
        code.fast_math = self.fast_math.unwrap_or(level == "fast");
        self.optimize = matches!(code.optimization, Optimization::Speed | Optimization::Size);
        true
    }

    fn set_debugging(&mut self, flag: &str) -> bool {
        let (is_on, is_off) = (is_listed(DEBUG_LEVELS, flag), matches!(flag, "-g0" | "-ggdb0"));
        self.debug = (self.debug || is_on) && !is_off;
        is_on || is_off || is_listed(DEBUG_DETAILS, flag)
    }

    fn set_machine(&mut self, flag: &str) -> bool {
        self.preprocess.code.instructions = match flag.strip_prefix("-march=").ok_or(flag) {
            Ok("x86-64-v2" | "x86-64-v3" | "x86-64-v4") | Err("-msse4" | "-msse4.2") => Instructions::Version2,
            Ok(name) if is_listed(NEW_PROCESSORS, name) => Instructions::Unstated,
            Ok(name) if is_listed(OLD_PROCESSORS, name) => Instructions::Baseline,
            Err(flag) if is_listed("-mno-sse3 -mno-ssse3 -mno-sse4* -mno-popcnt", flag) => Instructions::Baseline,
            Err(flag) => return is_listed("-msse3 -mssse3 -msse4.1 -msse4a -mpopcnt", flag),
            Ok(_) => return false,
        };
        true
    }

    /// `-fNAME` and `-fno-NAME`.
    fn set_switch(&mut self, name: &str, is_on: bool) -> bool {
        let (dialect, code) = (&mut self.preprocess.dialect, &mut self.preprocess.code);
        let level = if name.starts_with('P') { 2 } else { 1 };
        match name {
            "permissive" => self.permissive = is_on,
            "ms-extensions" => self.preprocess.ms_extensions = is_on,
            "elide-constructors" => self.elide_constructors = is_on,
            "access-control" => self.access_control = is_on,
            "exceptions" => dialect.exceptions = is_on,
            "rtti" => dialect.rtti = is_on,
            "sized-deallocation" => dialect.sized_deallocation = Some(is_on),
            "aligned-new" => dialect.aligned_new = Some(is_on),
            "threadsafe-statics" => dialect.threadsafe_statics = is_on,
            "builtin" => dialect.library_names.are_all_unknown = !is_on,
            _ if !is_on && let Some(function) = name.strip_prefix("builtin-") => {
                dialect.library_names.unknown.push(function.to_owned())
            }
            "strict-aliasing" => self.strict_aliasing = is_on,
            "wrapv" => self.signed_overflow_wraps = is_on,
            "strict-overflow" => self.signed_overflow_wraps = !is_on,
            "inline" => code.never_inlines = !is_on,
            "fast-math" => (self.fast_math, code.fast_math) = (Some(is_on), is_on),
            "PIC" | "pic" if is_on => (code.position, self.for_shared_library) = (Position::Library(level), true),
            "PIE" | "pie" if is_on => code.position = Position::Executable(level),
            "PIC" | "pic" | "PIE" | "pie" => code.position = Position::Fixed,
            "visibility-inlines-hidden" => self.visibility.hides_inlines = is_on,
            "gnu-unique" => self.unique_statics = is_on,
            "diagnostics-color" | "color-diagnostics" => self.colour = Some(is_on),
            _ => return false,
        }
        true
    }

    /// `-fNAME=VALUE`
    fn set_setting(&mut self, flag: &str) -> Result<bool, Failure> {
        let old_form = flag.strip_prefix("-ftemplate-depth-").map(|depth| ("-ftemplate-depth", depth));
        let Some((name, value)) = old_form.or(flag.split_once('=')) else { return Ok(false) };
        let number = || match value.parse::<u64>() {
            Ok(number) => Ok(u32::try_from(number).unwrap_or(u32::MAX)),
            Err(_) => Err(Failure::of(format!("'{flag}' needs a number"))),
        };
        let dialect = &mut self.preprocess.dialect;
        match (name, value) {
            ("-ftemplate-depth", _) => dialect.template_depth = number()?.min(Dialect::MAX_TEMPLATE_DEPTH),
            ("-fconstexpr-depth", _) => dialect.constexpr_depth = number()?.min(Dialect::MAX_CONSTEXPR_DEPTH),
            // g++ counts other things than glassc's steps, so these can only raise the limit.
            ("-fconstexpr-ops-limit" | "-fconstexpr-loop-limit" | "-fconstexpr-steps", _) => {
                dialect.constexpr_steps = dialect.constexpr_steps.max(number()?.min(u32::MAX - 1))
            }
            ("-fsanitize" | "-fno-sanitize", _) => {
                for sanitizer in value.split(',') {
                    match (name, sanitizer_parts(sanitizer)) {
                        ("-fsanitize", Some(parts)) if sanitizer != "all" => self.checks |= parts,
                        ("-fsanitize", _) => {
                            return Err(Failure::of(format!(
                                "'-fsanitize={sanitizer}' is not supported; 'address', 'undefined' and 'leak' are"
                            )));
                        }
                        // Taking one of g++'s checks away leaves the rest of its group.
                        (_, Some(parts)) if !is_listed(UNDEFINED_CHECKS, sanitizer) => self.checks &= !parts,
                        _ => {}
                    }
                }
            }
            ("-fmax-errors" | "-ferror-limit", _) => self.max_errors = number()? as usize,
            ("-fdiagnostics-color", "always" | "never") => self.colour = Some(value == "always"),
            ("-fvisibility", _) if let Some(visibility) = Visibility::named(value) => {
                self.visibility.visibility = visibility
            }
            ("-finput-charset", _) => {
                let unknown =
                    || Failure::of(format!("unknown character set in '{flag}'; try UTF-8, GBK, Big5 or latin1"));
                self.preprocess.charset = Some(Charset::named(value).ok_or_else(unknown)?);
            }
            ("-ffile-prefix-map" | "-fmacro-prefix-map" | "-fdebug-prefix-map", _) => {
                let (old, new) =
                    value.rsplit_once('=').ok_or_else(|| Failure::of(format!("'{flag}' needs OLD=NEW")))?;
                let pair = || (old.to_owned(), new.to_owned());
                self.preprocess.prefix_map.0.extend((name != "-fdebug-prefix-map").then(pair));
                self.debug_prefix_map.0.extend((name != "-fmacro-prefix-map").then(pair));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

fn sanitizer_parts(name: &str) -> Option<u8> {
    match name {
        "address" => Some(parts::MEMORY | parts::LEAKS),
        "leak" => Some(parts::LEAKS),
        "all" => Some(parts::ALL),
        _ => (name == "undefined" || is_listed(UNDEFINED_CHECKS, name)).then_some(parts::UNDEFINED),
    }
}

fn is_listed(list: &str, flag: &str) -> bool {
    list.split(' ').any(|entry| entry.strip_suffix('*').map_or(entry == flag, |prefix| flag.starts_with(prefix)))
}
