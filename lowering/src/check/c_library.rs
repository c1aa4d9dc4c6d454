//! What the C library, and the streams' compiled code, do with their arguments. They are not checked, so the calls are.
//!
//! ```text
//! strcpy(name, text);      (write_text(name, read_text(text, -1) + 1), strcpy(name, text));
//! ```

use super::calls::Checked;
use super::{Checker, parts, when};
use crate::ir::{BinaryOp, Callee, Expr, ExprKind, TypeId};
use crate::transform::shorthand::{boolean, int, size};
use crate::unit::Runtime;

/// Each number is the index of an argument.
#[derive(Clone, Copy)]
enum Effect {
    /// Of a buffer, whose size is the product of the other arguments.
    Reads(usize, &'static [usize]),
    Writes(usize, &'static [usize]),
    /// From the second argument to the first, as many bytes as the third says.
    Copies,
    /// Of a string, perhaps up to a limit.
    ReadsText(usize, Option<usize>),
    /// Into the first argument, at most as many bytes as this one says.
    WritesText(usize),
    CopiesText,
    AppendsText(Option<usize>),
    /// The result says how many characters went into the first argument.
    Formats,
    /// A string of any length.
    Inputs(usize),
    /// The arguments after this format.
    Prints(usize),
    Scans(usize),
    Allocates {
        is_unset: bool,
    },
    Frees,
}

fn effects(symbol: &str) -> &'static [Effect] {
    use Effect::*;
    match symbol.trim_start_matches("__isoc99_").trim_start_matches("__isoc23_") {
        "memcpy" | "memmove" | "mempcpy" => &[Copies],
        "memset" => &[Writes(0, &[2])],
        "bzero" | "explicit_bzero" => &[Writes(0, &[1])],
        "memcmp" => &[Reads(0, &[2]), Reads(1, &[2])],
        "fread" | "qsort" => &[Writes(0, &[1, 2])],
        "fwrite" => &[Reads(0, &[1, 2])],
        "read" | "pread" | "recv" | "_ZNSi4readEPcl" | "_ZNSi7getlineEPcl" | "_ZNSi7getlineEPclc" | "_ZNSi3getEPcl" => {
            &[Writes(1, &[2])]
        }
        "write" | "pwrite" | "send" | "_ZNSo5writeEPKcl" => &[Reads(1, &[2])],
        "_ZSt16__ostream_insertIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_PKS3_l" => &[Reads(1, &[2])],
        "strlen" | "strchr" | "strrchr" | "puts" | "fputs" | "atoi" | "atol" | "atoll" | "atof" => {
            &[ReadsText(0, None)]
        }
        "strcmp" | "strcasecmp" | "strcoll" | "strstr" | "strspn" | "strcspn" | "strpbrk" | "fopen" => {
            &[ReadsText(0, None), ReadsText(1, None)]
        }
        "_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc" => &[ReadsText(1, None)],
        "strnlen" => &[ReadsText(0, Some(1))],
        "strcpy" | "stpcpy" => &[CopiesText],
        "strncpy" => &[ReadsText(1, Some(2)), WritesText(2)],
        "strcat" => &[AppendsText(None)],
        "strncat" => &[AppendsText(Some(2))],
        "fgets" | "vsnprintf" | "strftime" | "getcwd" => &[WritesText(1)],
        "gets" => &[Inputs(0)],
        "_ZStrsIcSt11char_traitsIcEERSt13basic_istreamIT_T0_ES6_PS3_" => &[Inputs(1)],
        "printf" => &[Prints(0)],
        "fprintf" | "dprintf" => &[Prints(1)],
        "sprintf" => &[Prints(1), Formats],
        "vsprintf" => &[Formats],
        "snprintf" => &[Prints(2), WritesText(1)],
        "scanf" => &[Scans(0)],
        "fscanf" => &[Scans(1)],
        "sscanf" => &[ReadsText(0, None), Scans(1)],
        "malloc" => &[Allocates { is_unset: true }],
        "calloc" | "aligned_alloc" => &[Allocates { is_unset: false }],
        "strdup" => &[ReadsText(0, None), Allocates { is_unset: false }],
        "realloc" => &[Frees, Allocates { is_unset: false }],
        "free" => &[Frees],
        _ => &[],
    }
}

impl Checker<'_, '_> {
    pub(super) fn check_c_call(&mut self, checked: &mut Checked) {
        if let (&Callee::Direct(callee), true) = (&checked.call.callee, self.is_compiled(checked.call)) {
            for &effect in effects(&self.unit.module.functions[callee].symbol.mangled) {
                self.check_effect(checked, effect);
            }
        }
    }

    fn check_effect(&mut self, checked: &mut Checked, effect: Effect) {
        self.hoist_arguments(checked);
        let arguments = checked.call.arguments.clone();
        let (argument, count) =
            (|index: usize| arguments[index].clone(), |index: usize| arguments[index].clone().cast(TypeId::SIZE));
        let product = |factors: &[usize]| {
            factors[1..].iter().fold(count(factors[0]), |left, &it| left.binary(BinaryOp::Multiply, count(it)))
        };
        let length = |checker: &mut Self, text: usize, limit: Option<usize>| {
            checker.hook(Runtime::ReadText, vec![argument(text), limit.map_or(size(u64::MAX), count)])
        };
        let write_text = |checker: &mut Self, length: Expr| {
            checker.hook(Runtime::WriteText, vec![argument(0), length.binary(BinaryOp::Add, size(1))])
        };
        let step = match effect {
            Effect::Reads(buffer, factors) => self.guard_bytes(Runtime::Read, argument(buffer), product(factors)),
            Effect::Writes(buffer, factors) => self.guard_bytes(Runtime::Write, argument(buffer), product(factors)),
            Effect::Copies => {
                checked.before.push(self.guard_bytes(Runtime::CopyFrom, argument(1), count(2)));
                self.guard_bytes(Runtime::CopyTo, argument(0), count(2))
            }
            Effect::ReadsText(text, _) if literal(&arguments[text]).is_some() => return,
            Effect::ReadsText(text, limit) => length(self, text, limit),
            Effect::WritesText(limit) => self.hook(Runtime::WriteText, vec![argument(0), count(limit)]),
            Effect::CopiesText => {
                let length = length(self, 1, None);
                write_text(self, length)
            }
            Effect::AppendsText(limit) => {
                let length = length(self, 0, None).binary(BinaryOp::Add, length(self, 1, limit));
                write_text(self, length)
            }
            Effect::Formats => {
                let length = self.result(checked).cast(TypeId::SIZE);
                return checked.after.push(write_text(self, length));
            }
            Effect::Inputs(text) => return checked.after.push(self.hook(Runtime::WroteText, vec![argument(text)])),
            Effect::Prints(format) => return self.check_printed(checked, format),
            Effect::Scans(format) => return self.check_scanned(checked, format),
            Effect::Allocates { .. } | Effect::Frees if self.frame.is_none() => return,
            Effect::Allocates { is_unset } => {
                let arguments = vec![self.result(checked), boolean(is_unset && self.is_enabled(parts::UNSET))];
                return checked.after.push(self.hook(Runtime::Malloc, arguments));
            }
            Effect::Frees => self.hook(Runtime::Free, vec![argument(0)]),
        };
        checked.before.push(step);
    }

    /// With a precision, a string need not end.
    fn check_printed(&mut self, checked: &mut Checked, format: usize) {
        let mut index = format;
        for conversion in conversions(&checked.call.arguments[format]) {
            index += conversion.matches('*').count() + usize::from(!conversion.ends_with('m'));
            let is_pointer = checked.call.arguments.get(index).is_some_and(|argument| self.is_pointer(argument.ty));
            if is_pointer && conversion.ends_with('s') && !conversion.contains(['.', 'l']) {
                self.check_effect(checked, Effect::ReadsText(index, None));
            }
        }
    }

    fn check_scanned(&mut self, checked: &mut Checked, format: usize) {
        let stored = conversions(&checked.call.arguments[format]).into_iter().filter(|it| !it.starts_with('*'));
        for (earlier, (conversion, target)) in stored.zip(checked.call.arguments[format + 1..].to_vec()).enumerate() {
            if !self.is_pointer(target.ty) {
                continue;
            }
            let bytes = self.types().element(target.ty).map_or(1, |element| self.types().size(element));
            checked.before.push(self.guard_bytes(Runtime::Read, target.clone(), size(bytes)));
            if conversion.ends_with(['s', '[']) && !conversion.contains(['m', 'l']) {
                let was_stored = self.result(checked).binary(BinaryOp::Greater, int(earlier as u32));
                checked.after.push(when(was_stored, self.hook(Runtime::WroteText, vec![target])));
            }
        }
    }
}

fn literal(expr: &Expr) -> Option<&[u8]> {
    match &expr.kind {
        ExprKind::String(text) => Some(&text.bytes),
        ExprKind::Cast(inner) => literal(inner),
        _ => None,
    }
}

/// What follows each `%` of a literal format, up to its letter. Numbered arguments end the list.
fn conversions(format: &Expr) -> Vec<String> {
    let format = String::from_utf8_lossy(literal(format).unwrap_or_default());
    let (mut found, mut rest) = (Vec::new(), format.split('\0').next().unwrap_or_default());
    while let Some((_, after)) = rest.split_once('%')
        && let Some(end) = after.find(|it| !"0123456789 #'*+-.hjlqtzIL".contains(it))
        && let Some((conversion, after)) = after.split_at_checked(end + 1).filter(|(it, _)| !it.ends_with('$'))
    {
        // A scanned set may hold any character.
        rest = if conversion.ends_with('[') {
            after.trim_start_matches('^').get(1..).and_then(|it| it.split_once(']')).map_or("", |it| it.1)
        } else {
            after
        };
        found.extend((!conversion.ends_with('%')).then(|| conversion.to_owned()));
    }
    found
}
