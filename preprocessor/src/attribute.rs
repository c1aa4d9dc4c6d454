//! Every attribute that g++ knows on x86-64, and what glassc makes of it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// It only advises the optimiser or asks for a diagnostic, so a valid program does the same without it.
    Hint,
    Unsupported,
    AbiTag,
    Alias,
    Aligned,
    AlwaysInline,
    Cleanup,
    Cold,
    Constructor,
    Destructor,
    GnuInline,
    IndirectFunction,
    InitPriority,
    MayAlias,
    Mode,
    MsStruct,
    NoInline,
    NoReturn,
    NoSanitize,
    NoUniqueAddress,
    Optimize,
    Packed,
    ReturnsTwice,
    Section,
    Used,
    VectorSize,
    Visibility,
    Weak,
    WeakReference,
}

/// Where an attribute's name is looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vendor {
    /// `[[name]]`
    Standard,
    /// `[[gnu::name]]` and `__attribute__((name))`
    Gnu,
    Other,
}

impl Vendor {
    pub fn of_namespace(name: &str) -> Vendor {
        if bare(name) == "gnu" { Vendor::Gnu } else { Vendor::Other }
    }
}

/// `packed` for `__packed__`.
pub fn bare(name: &str) -> &str {
    name.strip_prefix("__").and_then(|name| name.strip_suffix("__")).unwrap_or(name)
}

/// Nothing for an attribute that g++ ignores with a warning.
pub fn meaning(vendor: Vendor, name: &str) -> Option<Meaning> {
    let name = bare(name);
    match vendor {
        Vendor::Standard => standard_version(name).map(|_| gnu_meaning(name).unwrap_or(Meaning::Hint)),
        Vendor::Gnu => gnu_meaning(name),
        Vendor::Other => None,
    }
}

/// The value of `__has_attribute` and `__has_cpp_attribute` for `name` or `namespace::name`.
pub fn version(written: &str) -> u32 {
    let (vendor, name) = match written.split_once("::") {
        Some((namespace, name)) => (Vendor::of_namespace(namespace), name),
        None => (Vendor::Standard, written),
    };
    let is_usable = gnu_meaning(bare(name)).is_some_and(|meaning| meaning != Meaning::Unsupported);
    let as_standard = standard_version(bare(name)).filter(|_| vendor == Vendor::Standard);
    as_standard.unwrap_or(u32::from(is_usable && vendor != Vendor::Other))
}

/// [dcl.attr], [cpp.cond]
fn standard_version(name: &str) -> Option<u32> {
    Some(match name {
        "carries_dependency" => 0,
        "noreturn" => 200809,
        "deprecated" => 201309,
        "fallthrough" | "maybe_unused" => 201603,
        "likely" | "unlikely" | "no_unique_address" => 201803,
        "nodiscard" => 201907,
        _ => return None,
    })
}

#[rustfmt::skip]
fn gnu_meaning(name: &str) -> Option<Meaning> {
    Some(match name {
        "abi_tag" => Meaning::AbiTag,
        "alias" => Meaning::Alias,
        "aligned" => Meaning::Aligned,
        "always_inline" => Meaning::AlwaysInline,
        "cleanup" => Meaning::Cleanup,
        "cold" => Meaning::Cold,
        "constructor" => Meaning::Constructor,
        "destructor" => Meaning::Destructor,
        "gnu_inline" => Meaning::GnuInline,
        "ifunc" => Meaning::IndirectFunction,
        "init_priority" => Meaning::InitPriority,
        "may_alias" => Meaning::MayAlias,
        "mode" => Meaning::Mode,
        "ms_struct" => Meaning::MsStruct,
        "noinline" | "noipa" => Meaning::NoInline,
        "noreturn" | "volatile" => Meaning::NoReturn,
        "no_sanitize" | "no_sanitize_address" | "no_sanitize_undefined" | "no_address_safety_analysis" => {
            Meaning::NoSanitize
        }
        "no_unique_address" => Meaning::NoUniqueAddress,
        "optimize" => Meaning::Optimize,
        "packed" => Meaning::Packed,
        "returns_twice" => Meaning::ReturnsTwice,
        "section" => Meaning::Section,
        "used" | "retain" | "externally_visible" => Meaning::Used,
        "vector_size" => Meaning::VectorSize,
        "visibility" => Meaning::Visibility,
        "weak" => Meaning::Weak,
        "weakref" => Meaning::WeakReference,

        // Promises, and advice on code.
        "alloc_align" | "alloc_size" | "artificial" | "assume_aligned" | "const" | "flatten" | "hot" | "leaf" | "likely"
        | "malloc" | "no_icf" | "no_reorder" | "noclone" | "nonnull" | "noplt" | "nothrow" | "pure" | "returns_nonnull"
        | "simd" | "target" | "target_clones" | "tls_model" | "unlikely"
        // Diagnostics.
        | "access" | "deprecated" | "designated_init" | "error" | "fallthrough" | "format" | "format_arg"
        | "maybe_unused" | "nodiscard" | "nonstring" | "sentinel" | "tainted_args" | "unavailable" | "unused"
        | "warn_if_not_aligned" | "warn_unused" | "warn_unused_result" | "warning"
        // Exemptions from what glassc never does.
        | "gcc_struct" | "no_instrument_function" | "no_profile_instrument_function" | "no_sanitize_coverage"
        | "no_sanitize_thread" | "no_split_stack" | "no_stack_limit" | "no_stack_protector" | "nocf_check"
        | "nocommon" | "nodirect_extern_access" | "sysv_abi" | "uninitialized"
        // Without effect in C++ on x86-64, or without a flag that glassc refuses or warns of.
        | "callee_pop_aggregate_return" | "cdecl" | "cf_check" | "fastcall" | "fentry_name" | "fentry_section"
        | "indirect_return" | "regparm" | "scalar_storage_order" | "sseregparm" | "stack_protect" | "stdcall"
        | "thiscall" | "transaction_pure" | "transaction_safe" | "transaction_unsafe" => Meaning::Hint,

        "common" | "copy" | "force_align_arg_pointer" | "function_return" | "indirect_branch" | "interrupt" | "ms_abi"
        | "ms_hook_prologue" | "naked" | "no_caller_saved_registers" | "noinit" | "patchable_function_entry"
        | "persistent" | "symver" | "transparent_union" | "zero_call_used_regs" => Meaning::Unsupported,
        _ => return None,
    })
}
